import { expect, test } from 'vitest';
import { applyEdits } from '../../src/patch/apply-edits.js';
import { Sources } from '../../src/patch/source/sources.js';
import { planWaits } from '../../src/patch/waits/plan-waits.js';
import { ScratchProject, SPEC, spec } from '../patch/scratch-project.js';
import { ORDERS, request, step } from './times.js';

const CLICK = "await page.getByText('Load').①click();";

/**
 * The test's body after each edit that is planned. `①` stands before the call that sends the request and `②` before
 * the step that runs ahead, in a helper first and then in its caller.
 */
function plan(
  lines,
  { head = '', kind = 'read', line = ORDERS, others = [], arrivals = [], ending = '', ...more } = {},
) {
  const marked = spec(head, lines.join('\n'));
  const text = marked.replace(/[①②]/g, '');
  const stackOf = (mark) =>
    marked.split('\n').flatMap((row, at) => {
      const column = row.replace(mark === '①' ? '②' : '①', '').indexOf(mark) + 1;
      return column > 0 ? { file: SPEC, line: at + 1, column } : [];
    });
  const ahead = step('ahead', kind, 50, 60, { stack: stackOf('②') });
  const awaited = request(line, 'click', 400, { ending });
  const times = {
    steps: [step('click', 'action', 1, 10, { stack: stackOf('①') }), ahead],
    requests: [awaited, ...others.map((other) => request(other, 'click', 400))],
  };
  const sources = new Sources(new ScratchProject({ [SPEC]: text }).root);
  return planWaits({ step: ahead, request: awaited, times, arrivals, ...more }, sources, []).map(({ edits }) =>
    applyEdits(text, edits)
      .split('\n')
      .filter((row) => row && !/^(import|test\(|}\);)/.test(row)),
  );
}

test.for([
  ['expect(await rows.②count()).toBe(total);', 'await expect(rows).toHaveCount(total);'],
  ['expect(await rows.②count()).not.toEqual(0);', 'await expect(rows).not.toHaveCount(0);'],
  ["expect.soft(await sum.②textContent(), 'why').toContain('4');", "await expect.soft(sum, 'why').toContainText('4');"],
  ["expect(await sum.②innerText()).toBe('4');", "await expect(sum).toHaveText('4', { useInnerText: true });"],
  ["expect(await rows.②allTextContents()).toEqual(['a']);", "await expect(rows).toHaveText(['a']);"],
  ["const v = await box.②inputValue();\nexpect(v).toBe('a');", "await expect(box).toHaveValue('a');"],
  ['expect(await box.②isVisible()).toBeTruthy();', 'await expect(box).toBeVisible();'],
  ['expect(await box.②isChecked()).toBe(false);', 'await expect(box).not.toBeChecked();'],
  ['expect(await box.②isEnabled()).not.toBeFalsy();', 'await expect(box).toBeEnabled();'],
  ['expect(await rows.②count()).toBeGreaterThan(2);', 'await expect.poll(() => rows.count()).toBeGreaterThan(2);'],
  ['expect(await sum.②textContent()).toBe(old);', 'await expect.poll(() => sum.textContent()).toBe(old);'],
  ["expect(await page.②innerText('b')).toBe('4');", "await expect.poll(() => page.innerText('b')).toBe('4');"],
  ['expect((await rows.②all()).length).toBe(2);', 'await expect.poll(async () => (await rows.all()).length).toBe(2);'],
])('%s becomes %s, in place of its sleep', ([before, after]) => {
  expect(plan([CLICK, 'await page.waitForTimeout(500);', before])[0].slice(1)).toEqual([after]);
});

test("a helper's read is retried where the helper is called", () => {
  const head = 'const countRows = (page) => page.locator("tr").②count();';
  expect(plan([CLICK, 'expect(await ②countRows(page)).toBe(3);'], { head })[0].at(-1)).toBe(
    'await expect.poll(() => countRows(page)).toBe(3);',
  );
});

test.for([
  'const n = await rows.②count();\nexpect(n).toBe(3);\nconsole.log(n);',
  'expect(await rows.②count()).toBe(await cards.count());',
  'if (await box.②isVisible()) await box.click();',
])('%s stays, and gets a wait for the response', (code) => {
  expect(plan([CLICK, code])).toEqual([
    [
      "const ordersResponse = page.waitForResponse('**/api/orders');",
      CLICK.replace('①', ''),
      'await ordersResponse;',
      ...code.replace('②', '').split('\n'),
    ],
  ]);
});

test('an element goes before the response, and each is tried without the sleep first', () => {
  const arrivals = [{ of: 'page', selector: 'internal:text="It\'s saved"i' }];
  const lines = [CLICK, 'await new Promise((done) => setTimeout(done, 500));', 'await page.②reload();'];
  const gist = (body) => body.filter((row) => /Visible|await orders|setTimeout/.test(row));
  const [wait, sleep] = ["await expect(page.getByText('It\\'s saved')).toBeVisible();", lines[1]];
  expect(plan(lines, { kind: 'load', arrivals }).map(gist)).toEqual([
    [wait],
    ['await ordersResponse;'],
    [sleep, wait],
    ['await ordersResponse;', sleep],
  ]);
});

test('a wait before a branch has a semicolon, as the statements in the branch do', () => {
  const lines = [CLICK, 'for (const row of await rows.②all()) {', 'await row.click();', '}'];
  expect(plan(lines, { arrivals: [{ of: 'step', isList: true }] })[0][1]).toBe(
    'await expect(rows.first()).toBeVisible();',
  );
});

test.for([
  [{ line: 'PUT /shop/api/boards/*', ending: '/?' }, "boardsResponse = page.waitForResponse('**/api/boards/*/?**')"],
  [{ line: "GET /it's/…" }, "itSResponse = page.waitForResponse('**/it\\'s/*')"],
  [
    { others: ['POST /api/orders'] },
    "ordersResponse = page.waitForResponse((response) => response.url().includes('/api/orders') && response.request().method() === 'GET')",
  ],
  [
    { line: 'POST /graphql (OpenOrders)' },
    "openOrdersResponse = page.waitForResponse((response) => response.url().includes('/graphql') && (response.request().postData() ?? response.url()).includes('OpenOrders'))",
  ],
])('the response of %j is told from the others', ([options, code]) => {
  expect(plan([CLICK, 'await row.②click();'], { kind: 'action', ...options })[0][0]).toBe(`const ${code};`);
});

test('a helper that clicks any button gets no wait for one response, and one that has its own button does', () => {
  const helper = (name) => `async function press(page, name) {\nawait page.getByText(${name}).①click();\n}`;
  const lines = ["await ①press(page, 'Load');", 'await row.②click();'];
  const lineOfWait = (name) =>
    plan(lines, { head: helper(name), kind: 'action' })[0].findIndex((row) => row.includes('waitForResponse'));
  expect([lineOfWait('name'), lineOfWait("'Load'")]).toEqual([3, 1]);
});

test('an action that a condition may leave out gets no wait for its response', () => {
  expect(plan([`if (isNew) ${CLICK}`, 'await row.②click();'], { kind: 'action' })).toEqual([]);
});

test('a wait that begins too late is begun before its action, under a name that is free', () => {
  const lines = ['const ordersResponse = 1;', CLICK, "const answer = await page.②waitForResponse('**/orders');"];
  expect(plan(lines, { kind: 'check', isLateWait: true })[0].slice(1)).toEqual([
    "const ordersResponse2 = page.waitForResponse('**/orders');",
    CLICK.replace('①', ''),
    'const answer = await ordersResponse2;',
  ]);
});
