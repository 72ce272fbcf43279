import { expect, test } from 'vitest';
import { proveCarried } from '../../src/repair/carry/prove-carried.js';

const file = 'a.spec.ts';
/** An edit from `old-<id>` to `new-<id>`, used by a step on `line`. */
const edit = (id, line, role = 'needs', more = {}) => ({
  id,
  file,
  renames: [{ of: 'class', from: `old-${id}`, to: `new-${id}` }],
  words: [`new-${id}`],
  steps: [{ file, line, endLine: line, role }],
  testFiles: [file],
  ...more,
});
const step = (id, line, passed = true) => ({ file, line, shown: `locator('.new-${id}')`, passed });
const passes = (...steps) => ({ outcome: 'passed', errors: [], steps });
const fails = (error, ...steps) => ({ outcome: 'failed', errors: [error], steps });

/** `suite` is told which edits are written, and gives each test's result. The answer has a reason for each unproven. */
async function prove(edits, suite) {
  const runs = [];
  const unproven = await proveCarried(edits, async (tried) => {
    const ids = tried.map(({ id }) => id);
    runs.push(ids.join(''));
    return suite((id) => ids.includes(id)).map((result, index) => ({
      id: `t${index}`,
      file,
      entry: file,
      line: index,
      ...result,
    }));
  });
  return { runs, reasons: Object.fromEntries(unproven.map((fault) => [fault.edit.id, fault.reason])) };
}
const UNSEEN = 'no passing test found an element with it.';
const [A, B] = [edit('a', 10), edit('b', 20)];

test('edits that passing tests use are proven in one run', async () => {
  expect(await prove([A, B], () => [passes(step('a', 10), step('b', 20))])).toEqual({ runs: ['ab'], reasons: {} });
});

test('an edit that a failing test reaches is dropped, and the rest run again without it', async () => {
  const suite = () => [passes(step('a', 10), step('b', 20)), fails('Wrong text\nmore', step('b', 20))];
  expect(await prove([A, B], suite)).toEqual({ runs: ['ab', 'a', ''], reasons: { b: 'Wrong text' } });
});

test.for([
  ['no test runs its step', A, []],
  ['its step ran with another locator', A, [step('b', 10)]],
  ['its locator ran at another step', A, [step('a', 11)]],
  ['its step failed and the test went on', A, [step('a', 10, false)]],
  ['its step needs no element', edit('a', 10, 'other'), [step('a', 10)]],
  ['it is written in another test', edit('a', 10, 'needs', { testLine: 5 }), [step('a', 10)]],
])('an edit is not proven where %s', async ([, tried, steps]) => {
  expect((await prove([tried], () => [passes(...steps)])).reasons).toEqual({ a: UNSEEN });
});

test('a check for absence is proven only with its twin', async () => {
  const steps = [...edit('a', 10, 'other').steps, ...edit('a', 5, 'twin').steps];
  const reasonsWith = async (...ran) => (await prove([{ ...A, steps }], () => [passes(...ran)])).reasons;
  expect(await reasonsWith(step('a', 5), step('a', 10))).toEqual({});
  expect(await reasonsWith(step('a', 10))).toEqual({ a: UNSEEN });
  expect(await reasonsWith(step('a', 5))).toEqual({ a: UNSEEN });
});

test('a read, which is no step, is proven by the test that misses it', async () => {
  const suite = (has) => [has('a') ? passes() : fails("waiting for locator('.old-a')")];
  expect((await prove([A, B], suite)).reasons).toEqual({ b: UNSEEN });
  expect((await prove([A], (has) => [has('a') ? passes() : fails('Flaky')])).reasons).toEqual({ a: UNSEEN });
});

test('an edit is dropped if a test passes only without it, and kept if that test fails anyway', async () => {
  const suite = (isBroken) => (has) => [passes(step('a', 10)), isBroken(has) ? fails('Took another way') : passes()];
  const [withIt, always] = [suite((has) => has('a')), suite(() => true)];
  expect((await prove([A], withIt)).reasons).toEqual({ a: 'Took another way' });
  expect((await prove([A], always)).reasons).toEqual({});
});
