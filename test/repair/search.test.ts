import { expect, test } from 'vitest';
import { successorIn } from '../../src/app-history/successor-in-git.js';
import { nextSkipped } from '../../src/cli/repair/attempt.js';
import { SourceFile } from '../../src/patch/source/source-file.js';
import { startOfGroup } from '../../src/repair/runner/select-tests.js';
import { sortArguments } from '../../src/repair/runner/sort-arguments.js';

test('every combination of guesses is tried once, the last step first, and one that is held never', () => {
  const steps = [
    ['a', 'b'],
    ['x', 'held', 'y'],
  ];
  const order = [];
  for (let skipped = []; skipped; ) {
    const guesses = steps.map((ids) => ({
      candidates: ids.map((id) => ({ id, isHeld: id === 'held' })),
      tried: ids.find((id) => id !== 'held' && !skipped.includes(id)),
    }));
    order.push(guesses.map(({ tried }) => tried).join(''));
    skipped = nextSkipped(guesses, skipped);
  }
  expect(order).toEqual(['ax', 'ay', 'bx', 'by']);
});

test("Playwright's arguments are sorted by the runs that they apply to", () => {
  const args =
    'cart.spec.ts -g pay --project a b -j 2 --shard=1/2 -x --reporter html --headed -c e2e --last-failed -G @slow';
  expect(sortArguments(args.split(' '))).toEqual({
    choosing: ['cart.spec.ts', '--shard=1/2'],
    titles: ['-g', 'pay'],
    projects: ['--project', 'a', 'b'],
    always: ['-j', '2', '--headed', '-G', '@slow'],
    config: 'e2e',
    lastFailed: true,
  });
});

test.each([
  ['Playwright', '--update-snapshots=all', '--update-snapshots'],
  ['Playwright', '-uall', '-u'],
  ['Playwright', '-u=all', '-u'],
  ['Playwright', '-xu', '-u'],
  ['Playwright', '-xuchanged', '-u'],
  ['Playwright', '--', '--'],
  ['Mocha', '-bw', '-bw'],
  ['Mocha', '--watch=true', '--watch=true'],
])('%s is not run with %s', (runner, arg, name) => {
  expect(() => sortArguments([arg], runner)).toThrow(`repair cannot run ${runner} with ${name}. Leave it out.`);
});

const diffOf = (...hunks) =>
  `diff --git a/x b/x\n--- a/x\n+++ b/x\n${hunks.map(([was, is]) => `@@ -1 +1 @@\n-${was}\n+${is}\n`).join('')}`;

test.each([
  ['moor', [['<button id="moor">Go</button>', '<button id="tie-up" class="wide">Go</button>']], 'tie-up'],
  ['Cast off', [["  label: 'Cast off',\r", "  label: 'Cast away now',\r"]], 'Cast away now'],
  ['Cast off', [['<b>Cast off</b>', '<b>Leave</b>']], 'Leave'],
  ['moor', [['<i id="moor-all">', '<i id="all">']], undefined],
  ['moor', [['<button id="moor">Go</button>', '<p>Closed</p>']], undefined],
  [
    'moor',
    [
      ['id="moor"', 'id="one"'],
      ['for="moor"', 'for="other"'],
    ],
    undefined,
  ],
])('what took the place of %j in %j is %j', (token, hunks, successor) => {
  expect(successorIn(diffOf(...hunks), token)).toBe(successor);
});

test.each([
  ["test.describe('a', () => {\ntest('t', run);\n});", 2],
  ["test.describe.serial('a', () => {\ntest('t', run);\n});", 1],
  ["test.describe('a', () => {\ntest('t', run);\ntest.describe.configure({ mode: 'serial' });\n});", 1],
  ["test.describe.configure({ mode: 'serial' });\ntest('t', run);", undefined],
  ["test.describe.serial('a', () => {});\ntest('t', run);", 2],
])('the test on line 2 of %j is rerun from line %s', (code, line) => {
  expect(startOfGroup(new SourceFile('a.ts', 'a.ts', code, true), 2)).toBe(line);
});
