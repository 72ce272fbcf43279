import { expect, vi } from 'vitest';
import { heal, refusal, warning } from './samples.js';
import { test } from './workspace.js';

const dataOf = (space) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(space.read('heal-report/index.html'))[1]);

const cardsOf = (space) =>
  dataOf(space).cards.map(({ section, kind, findings, tests }) => {
    const titles = tests.map(({ title, hasFailed }) => (hasFailed ? `${title}!` : title));
    return `${section} ${kind} ${findings.length} ${titles.sort()}`;
  });

/** Heals of two locators that one helper makes. */
function ofHelper(space) {
  space.write({
    'pages/cart.ts': `export const row = (page, name) =>\n  page.locator(\`.row #\${name}\`);\n`,
    'a.spec.ts': "import { row } from './pages/cart';\nrow(page, 'a').click();\nrow(page, 'b').click();\n",
  });
  return ['a', 'b'].map((name, index) => {
    const [selector, next] = [`.row #${name}`, `.line #${name}`];
    const caller = { file: 'a.spec.ts', line: index + 2, column: 1 };
    return heal({
      selector,
      stack: [{ ...caller, column: 16 }],
      chain: [{ method: 'locator', selector, stack: [{ file: 'pages/cart.ts', line: 2, column: 8 }, caller] }],
      replacement: { selector: next, locator: `locator('${next}')`, alternatives: [{ selector: next }] },
    });
  });
}

test('refusals with one cause share a card, and a failure with no diagnosis has its own', async ({ space }) => {
  const cause = { key: 'down', summary: 'The page answered with HTTP 500' };
  await space.run([
    { title: 'one', status: 'failed', events: [refusal({ selector: '#a', cause })] },
    { title: 'two', status: 'failed', events: [refusal({ selector: '#b', cause })] },
    { title: 'plain', status: 'failed', events: [] },
    { title: 'warned', events: [warning()] },
    { title: 'unsure', status: 'failed', events: [heal(), refusal({ selector: '#a', cause })] },
  ]);
  expect(cardsOf(space)).toEqual([
    'bugs refusal 2 one!,two!,unsure!',
    'bugs undiagnosed 0 plain!',
    'review warning 1 warned',
    'review unconfirmed 1 unsure!',
  ]);
});

test('a shared edit is one card, whose reach counts a test that failed later', async ({ space }) => {
  const [a, b] = ofHelper(space);
  await space.run([
    { title: 'a', events: [a] },
    { title: 'b', events: [b] },
    { title: 'late', status: 'failed', events: [b] },
  ]);
  expect(cardsOf(space)).toEqual(['bugs undiagnosed 0 late!', 'healed fix 2 a,b,late!']);
});

test('a forgotten heal is marked, its neighbour is named, and both come back when it is undone', async ({ space }) => {
  const [a, b] = ofHelper(space);
  const { summary } = await space.run([
    { title: 'a', events: [a] },
    { title: 'b', events: [b] },
  ]);
  const patch = space.read('heal-report/heal.patch');
  const [forgotten, neighbour] = ['#a', '#b'].map(
    (end) => summary.findings.find(({ locator }) => locator.includes(end)).id,
  );
  expect((await space.cli('forget', forgotten)).output).toContain(
    `These heals shared the edit, and have no fix until the tests run again:\n  ${neighbour}  pages/cart.ts:2  locator('.row #b')`,
  );
  expect(cardsOf(space)).toEqual(['review forgotten 1 a', 'review lost-edit 1 b']);
  const { findings } = JSON.parse(space.read('heal-report/summary.json'));
  expect(findings.filter((finding) => finding.forgotten).map(({ id }) => id)).toEqual([forgotten]);

  await space.cli('forget', '--undo', forgotten);
  expect([cardsOf(space), space.read('heal-report/heal.patch')]).toEqual([['healed fix 2 a,b'], patch]);
});

test("the job summary says when the patch is against a pull request's merge commit", async ({ space }) => {
  const env = { GITHUB_ACTIONS: 'true', GITHUB_REF: 'refs/pull/7/merge', GITHUB_STEP_SUMMARY: space.path('job.md') };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const saysSo = async (commit) => {
    vi.stubEnv('GITHUB_SHA', commit);
    await space.run([{ events: [heal()] }]);
    return space.read('job.md').includes('merge the base branch first');
  };
  expect([await saysSo('0'.repeat(40)), await saysSo(space.git('rev-parse', 'HEAD'))]).toEqual([false, true]);
});
