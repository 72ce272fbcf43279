import { casesOf } from '../cases-of.mjs';
import { freeze } from './freeze.mjs';
import { APPS } from './index.mjs';
import { install } from './install.mjs';
import { openApp } from './open-app.mjs';

/** Dialogs place themselves and take the focus from timers. */
const SETTLE_MS = 400;

/** One pair of pages for each state of each app. */
export const upgrades = APPS.flatMap((app) =>
  Object.entries(app.states).map(([name, state]) => {
    const id = `libraries/${app.name}/${name}`;
    return { id, build: (page) => build(page, id, app, state) };
  }),
);

async function build(page, id, app, { reach, targets }) {
  install();
  const rows = Object.entries(targets).map(([name, [action, selector, now]]) => ({ name, action, selector, now }));
  const show = async (release) => {
    await openApp(page, app, release);
    await reach(page, release === 'old');
    await page.waitForTimeout(SETTLE_MS);
  };
  const check = async (selector, isRight, release) => {
    const count = await page.locator(selector).count();
    if (!isRight(count)) throw new Error(`${id}: ${selector} finds ${count} elements on the ${release} release.`);
  };

  await show('old');
  for (const { selector } of rows) await check(selector, (count) => count === 1, 'old');
  const oldHtml = await freeze(page);

  await show('new');
  for (const { name, selector, now } of rows) {
    await check(selector, (count) => count === 0, 'new');
    if (now === null) continue;
    await check(now, (count) => count > 0, 'new');
    await page.locator(now).evaluateAll(label, name);
  }
  const cases = rows.flatMap((row) => casesOf(id, { ...row, isGone: row.now === null }));
  return { oldHtml, newHtml: await freeze(page), cases };
}

function label(elements, name) {
  for (const element of elements) element.setAttribute('is', `${element.getAttribute('is') ?? ''} ${name}`.trim());
}
