import { answerKey, withTwin } from './answer-key.mjs';
import { removeMarkers } from './frozen-page.mjs';

const LIST_ACTIONS = ['to.have.count', 'allTextContents'];

/**
 * The cases of one state's `written`: `{ name: [action, locator on the old release, the element now or null] }`.
 * Throws unless each locator works on the old page and finds nothing on the new one.
 */
export async function writtenCases(page, id, written, frozen) {
  const rows = Object.entries(written).map(([name, [action, selector, now]]) => ({ name, action, selector, now }));
  const faults = [];
  const finds = async ({ name, action }, selector, side) => {
    const found = page.locator(selector);
    const [count, visible] = [await found.count(), await found.filter({ visible: true }).count()];
    const isRight = count === visible && (LIST_ACTIONS.includes(action) ? count > 1 : count === 1);
    if (!isRight) faults.push(`${id}/${name}: ${selector} finds ${count} (${visible} visible) on the ${side} page.`);
    return isRight;
  };

  await page.setContent(frozen.old);
  await removeMarkers(page);
  for (const row of rows) await finds(row, row.selector, 'old');
  const oldHtml = await page.content();

  await page.setContent(frozen.new);
  const cases = [];
  for (const row of rows) {
    if ((await page.locator(row.selector).count()) > 0) faults.push(`${id}/${row.name}: the locator is not stale.`);
    if (row.now !== null && !(await finds(row, row.now, 'new'))) continue;
    const key = row.now === null ? undefined : await page.locator(row.now).evaluateAll(answerKey);
    cases.push(...withTwin({ ...row, id: `${id}/${row.name}` }, key));
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
  await removeMarkers(page);
  return { oldHtml, newHtml: await page.content(), cases };
}
