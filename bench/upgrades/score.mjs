import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { askRules } from '../corpus/ask-rules.mjs';
import { openTab } from './frozen-page.mjs';

/**
 * Asks the matcher the cases in `folders`. Each answer gains `mustRefuse`, and `names`: whether its best candidate is
 * the `right` element, another part of the `same` control, or something `other`.
 */
export async function score(browser, folders, cli) {
  const answers = new Map(ask(folders, cli).map((answer) => [answer.id, answer]));
  const page = await openTab(browser);
  const scored = [];
  for (const folder of folders) {
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    await page.setContent(read('new.html'));
    for (const { id, selector, expected, sameControl } of JSON.parse(read('cases.json'))) {
      const answer = answers.get(id);
      // An older build has no `bestIsRight`.
      const isRight = answer.bestIsRight ?? (answer.healed && answer.result === 'right');
      const isSame = !isRight && answer.best && sameControl && (await isAmong(page, answer.best, sameControl));
      const names = isRight ? 'right' : isSame ? 'same' : 'other';
      scored.push({ ...answer, selector, mustRefuse: expected === null, names });
    }
  }
  await page.context().close();
  return scored;
}

async function isAmong(page, selector, allowed) {
  const found = page.locator(selector);
  return (await found.count()) === 1 && (await found.and(page.locator(allowed)).count()) === 1;
}

/** `corpus run` takes all that is in one folder, so the chosen ones are linked into a new one. */
function ask(folders, cli) {
  const chosen = mkdtempSync(join(tmpdir(), 'heal-upgrades-'));
  try {
    for (const folder of folders) symlinkSync(folder, join(chosen, basename(folder)), 'junction');
    return askRules(chosen, cli);
  } finally {
    rmSync(chosen, { recursive: true });
  }
}
