import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PLAYWRIGHT } from '../src/selector/playwright/dialect.js';
import { CHANGES } from '../test/match/changes.js';

const SAVED = new URL('../test/match/snapshots.jsonl', import.meta.url);

test("the matcher's saved snapshots are what the probes read in a browser", async ({ page }, { config }) => {
  const probes = readFileSync(new URL('../dist/page-probes.js', import.meta.url), 'utf8');
  const show = async (html) => {
    await page.setContent(html);
    await page.evaluate(`${probes}; void (globalThis.probes = exported)`);
  };
  const ask = (selector, name, request) =>
    page.$$eval(selector, (found, [name, request]) => globalThis.probes[name](found, request), [name, request]);

  const lines = [];
  for (const [id, [selector, action, html, edits]] of Object.entries(CHANGES)) {
    await show(html);
    const { capture, skeleton } = edits
      ? await ask(selector, 'look', { unless: '', list: action === 'to.have.count' })
      : {};
    if (edits) await show(Object.entries(edits).reduce((text, [from, to]) => text.replaceAll(from, to), html));
    const survey = await ask('html', 'snapshot');
    const units = PLAYWRIGHT.parse(selector);
    const finds = {};
    for (const start of ['[is]', ...units.map((_, end) => PLAYWRIGHT.print(units.slice(0, end + 1)))])
      finds[start] = await ask(start, 'refsOf');
    // Each document numbers its elements from a random multiple of this.
    lines.push(
      JSON.stringify({ id, capture, skeleton: skeleton?.nodes, survey, finds }, (_, value) =>
        typeof value === 'number' ? value % 2 ** 24 : value,
      ),
    );
  }
  if (config.updateSnapshots === 'changed') writeFileSync(SAVED, `${lines.join('\n')}\n`);
  // Places and sizes depend on the machine's fonts.
  const comparable = (line) => JSON.parse(line, (key, value) => (key === 'box' ? undefined : value));
  expect(readFileSync(SAVED, 'utf8').trim().split('\n').map(comparable)).toEqual(lines.map(comparable));
});
