import { expect, test } from 'vitest';
import { whyLeft } from '../../src/cli/repair/why-left.js';

const WRITTEN = { change: { tests: [{ id: 'a' }] } };
const refused = (more) => ({ findings: [{ finding: { outcome: 'refused', reason: 'Gone.', trail: [], ...more } }] });

test.for([
  [refused({ isFault: true, appEdit: {} }), {}, 'bug', 'Gone.'],
  [refused({ changesExpectation: true }), {}, 'changed', 'Gone.'],
  [refused(), {}, 'unknown', 'Gone.'],
  [{ outcome: 'blocked' }, {}, 'blocked', 'did not run'],
  [{ outcome: 'blocked' }, { ranOutOfTime: true }, 'unknown', 'time for the repair ran out'],
  [{ hasTimedOut: true }, {}, 'unknown', 'ran out of time'],
  [{ outcome: 'passed' }, { offers: [WRITTEN], taken: [WRITTEN] }, 'unknown', 'fails with those edits written'],
  [{ outcome: 'passed' }, { isFlaky: true }, 'unknown', 'flaky'],
])('a test that ended as %j, with %j, is left as %s', ([attempt, circumstances, verdict, reason]) => {
  const whole = { test: { id: 'a' }, outcome: 'failed', findings: [], guesses: [], ...attempt };
  expect(whyLeft(whole, { offers: [], taken: [], ...circumstances })).toEqual({
    verdict,
    reason: expect.stringContaining(reason),
  });
});
