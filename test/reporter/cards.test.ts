import { expect, vi } from 'vitest';
import { heal, refusal, warning } from './samples.js';
import { test } from './workspace.js';

const dataOf = (space) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(space.read('heal-report/index.html'))[1]);

const cardsOf = (space) =>
  dataOf(space).cards.map(({ verdict, kind, findings, tests }) => {
    const titles = tests.map(({ title, hasFailed }) => (hasFailed ? `${title}!` : title));
    return `${verdict} ${kind} ${findings.length} ${titles.sort()}`;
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
    'refused refusal 2 one!,two!,unsure!',
    'undiagnosed undiagnosed 0 plain!',
    'warning warning 1 warned',
    'review unconfirmed 1 unsure!',
  ]);
});

test('one locator that fails in two ways has two cards, and the retries of one test have one', async ({ space }) => {
  const failing = (title, key, retry = 0) => ({
    ...{ title, retry, status: 'failed' },
    events: [refusal({ reason: key, cause: { key } })],
  });
  const { summary } = await space.run([
    failing('one', 'gone'),
    failing('two', 'at 10:01'),
    failing('two', 'at 10:02', 1),
  ]);
  expect(dataOf(space).cards.map(({ sentence, tests }) => [sentence, tests.map(({ title }) => title)])).toEqual([
    ['at 10:02', ['two']],
    ['gone', ['one']],
  ]);
  expect(summary.findings.map(({ runs }) => runs)).toEqual([1, 1]);
  const again = await space.run([failing('one', 'gone')]);
  expect(again.summary.findings.map(({ runs }) => runs)).toEqual([2]);
});

test('a proposal keeps its whole edit in the terminal, however long its diagnosis', async ({ space }) => {
  const locator = `getByText('${'long '.repeat(200)}')`;
  const { output } = await space.run([
    {
      status: 'failed',
      events: [
        refusal({
          explanation: { change: 'x'.repeat(3000), evidence: [], advice: 'Check it. To accept it, use it.' },
          proposal: { candidate: 'the Go button', doubt: 'wording', why: 'it is reworded', check: 'Check it.' },
          replacement: { selector: '#go', locator, alternatives: [{ selector: '#go' }] },
        }),
      ],
    },
  ]);
  expect(output).toContain(`proposal    pages/cart.ts:4  locator('#remove') → ${locator}\n`);
  expect(output.trimEnd()).toMatch(/\n {2}npx --no playwright-heal repair --last-failed$/);
});

test('a proposal is rejected by the id on its card', async ({ space }) => {
  const replacement = { selector: '#store', locator: "locator('#store')", alternatives: [{ selector: '#store' }] };
  const proposal = { candidate: 'the Store button', doubt: 'wording', why: 'it is reworded', check: 'Check it.' };
  await space.run([{ status: 'failed', events: [refusal({ selector: '#save', replacement, proposal })] }]);
  const [card] = dataOf(space).cards;
  expect(card.edit.hunk).toContain('#store');
  await space.cli('forget', card.id);
  expect(space.read('heal-decisions.jsonl')).toContain('"selector":"#save","replacement":"#store"');
  expect(cardsOf(space)).toEqual(['review forgotten 1 saves!']);
  await space.cli('forget', '--undo', card.id);
  expect(cardsOf(space)).toEqual(['proposal proposal 1 saves!']);
});

test('a shared edit is one card, whose reach counts a test that failed later', async ({ space }) => {
  const [a, b] = ofHelper(space);
  await space.run([
    { title: 'a', events: [a] },
    { title: 'b', events: [b] },
    { title: 'late', status: 'failed', events: [b] },
  ]);
  expect(cardsOf(space)).toEqual(['undiagnosed undiagnosed 0 late!', 'healed fix 2 a,b,late!']);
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
  expect(cardsOf(space).sort()).toEqual(['review forgotten 1 a', 'review lost-edit 1 b']);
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
