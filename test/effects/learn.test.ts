import { expect, test } from 'vitest';
import { learn } from '../../src/effects/learn.js';
import { toBaseline } from '../../src/effects/to-baseline.js';
import { baselineOf, hide, judge, runOf } from './runs.js';

const sending = (...sends) => runOf({ name: 'Save', sends });
const saying = (text) => runOf({ name: 'Save', page: { notices: [text], lines: [text] } });
const answers = (baseline, ...runs) => runs.map((run) => judge(baseline, run).split(':')[0]);
const [OLD, NEW, OTHER] = ['PUT /orders', 'PATCH /orders', 'DELETE /orders'];

test('a run with the same effects changes nothing', () => {
  expect(learn(baselineOf(sending(OLD)), toBaseline(sending(OLD), hide))).toBeUndefined();
});

test('a write that only some green runs had may come or not', () => {
  const baseline = baselineOf(sending(OLD), sending(OLD, 'POST /autosave'), sending(OLD));
  const runs = [sending(OLD), sending(OLD, 'POST /autosave'), sending('POST /autosave'), sending(OLD, OTHER)];
  expect(answers(baseline, ...runs)).toEqual(['same', 'same', 'worse', 'different']);
});

test('after one green run on a new release, its write is due in place of the old one', () => {
  const baseline = baselineOf(sending(OLD), sending(NEW));
  expect(answers(baseline, sending(NEW), sending(), sending(OTHER))).toEqual(['same', 'worse', 'different']);
});

test('the old write is forgotten after four green runs', () => {
  const after = (runs) => baselineOf(sending(OLD), ...Array.from({ length: runs }, () => sending(NEW)));
  expect([3, 4].flatMap((runs) => answers(after(runs), sending(OLD)))).toEqual(['same', 'different']);
  expect(after(4)).toEqual(baselineOf(sending(NEW)));
});

test('a notice whose words vary must come, with any words but those of an error', () => {
  const baseline = baselineOf(saying('Lovely weather'), saying('Drink some water'));
  const runs = [saying('Take a walk'), runOf({ name: 'Save' }), saying('Something went wrong')];
  expect(answers(baseline, ...runs)).toEqual(['same', 'worse', 'different']);
});

test('a debounced write that falls to either of two actions is due by the later one', () => {
  const [early, late, never] = [0, 1, -1].map((at) =>
    runOf(...[0, 1].map((own) => ({ sends: own === at ? [OLD] : [] }))),
  );
  for (const baseline of [baselineOf(early, late), baselineOf(late, early)])
    expect(answers(baseline, early, late, never)).toEqual(['same', 'same', 'worse']);
});

test('an action that the test has gained or lost leaves the effects of the others', () => {
  const baseline = baselineOf(sending(OLD), runOf({ name: 'Open' }, { name: 'Save', sends: [OLD] }));
  expect(answers(baseline, sending(OLD), sending())).toEqual(['same', 'worse']);
});

test('no value is stored', () => {
  const sends = [{ line: 'PUT /orders/48213?token=hunter', body: { name: 'Ada Byron', 'ada@shop.test': 1 } }];
  const page = { notices: ['Ada Byron has code 482913'], lines: ['Ada Byron has code 482913'] };
  const stored = JSON.stringify(baselineOf(runOf({ sends, page })));
  expect(stored).toContain('… has code #');
  expect(stored).not.toMatch(/48213|hunter|ada|482913/i);
});
