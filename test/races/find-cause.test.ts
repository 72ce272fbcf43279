import { expect, test } from 'vitest';
import { explainFailure, explainIfFailing, provoke } from '../../src/cli/repair/races/find-cause.js';
import { answerOrder } from '../../src/races/answer-order.js';
import { request, step } from './times.js';

const LINES = ['GET /a', 'GET /b', 'GET /c', 'GET /d', 'GET /e'];

/** A click sends five requests, and a read follows. Those that are `late` answer after it. */
const timesWith = (late) => ({
  steps: [step('click', 'action', 1, 10), step('count', 'read', 50, 60)],
  requests: LINES.map((line) => request(line, 'click', late.includes(line) ? 400 : 20)),
  endedAt: 70,
});
const ORDER = answerOrder(timesWith([]));
const FAILED = { hasPassed: false, times: timesWith(LINES), arrivals: {} };

/** Answers each experiment as an app would whose test passes unless one of the `needed` answers is late. */
function play(plan, needed, { isSlow = false, answer } = {}) {
  const asked = [];
  for (let next = plan.next(); ; ) {
    if (next.done) return { ...next.value, lines: next.value.races?.map(({ request }) => request.line), asked };
    const { delayed, holds } = next.value;
    asked.push(next.value);
    const isLate = (line) => isSlow || delayed === 'all' || delayed.includes(line);
    const late = LINES.filter((line) => isLate(line) && !holds.some((hold) => hold.request === line));
    const seen = { hasPassed: !needed.some((line) => late.includes(line)), times: timesWith(late), arrivals: {} };
    next = plan.next({ ...seen, ...answer?.(next.value, asked.length) });
  }
}

test.for([[['GET /a']], [['GET /e']], [['GET /b', 'GET /d']]])(
  'the responses that matter are found: %s',
  ([needed]) => {
    expect(play(provoke(ORDER, 1000), needed).lines).toEqual(needed);
  },
);

test('a sound test is run once', () => {
  expect(play(provoke(ORDER, 1000), [])).toMatchObject({ is: 'none', asked: [{ delayed: 'all', holds: [] }] });
});

test('a check that only runs out of time is no race', () => {
  const answer = ({ spareMs }) => spareMs > 0 && { hasPassed: false, times: timesWith([]) };
  expect(play(provoke(ORDER, 1000), [], { answer })).toMatchObject({ is: 'none', asked: { length: 2 } });
});

test('a test that fails once by chance is not accused', () => {
  const answer = (_, run) => run === 1 && { hasPassed: false };
  expect(play(provoke(ORDER, 1000), [], { answer }).is).toBe('unclear');
});

test('a fault of the app is a bug only if it shows twice', () => {
  const faulty = { hasPassed: false, times: timesWith([]), fault: 'The page threw.' };
  expect(play(provoke(ORDER, 1000), [], { answer: () => faulty })).toMatchObject({
    is: 'bug',
    reason: 'The app fails when its answers are slow. The page threw.',
  });
  expect(play(provoke(ORDER, 1000), [], { answer: (_, run) => run === 1 && faulty }).is).toBe('unclear');
});

test('what is amiss before its answers have come is no fault of the app', () => {
  const cutShort = { hasPassed: false, times: { ...timesWith([]), endedAt: 15 }, fault: 'A write is missing.' };
  expect(play(provoke(ORDER, 1000), [], { answer: ({ spareMs }) => spareMs > 0 && cutShort }).is).toBe('none');
});

test('a failure that no wait ends costs one run', () => {
  const answer = () => ({ hasPassed: false });
  expect(play(explainFailure(ORDER, FAILED), [], { answer })).toMatchObject({ is: 'unclear', asked: { length: 1 } });
});

test('an edit is tried under a delay, unless the server is slow every time', () => {
  expect(play(explainFailure(ORDER, FAILED), ['GET /c']).delay.delayed).toEqual(LINES);
  expect(play(explainFailure(ORDER, FAILED), ['GET /c'], { isSlow: true })).toMatchObject({
    lines: ['GET /c'],
    delay: { delayed: [] },
  });
});

test('a failure that repair has hidden by its own waits is told, even if it is no race', () => {
  expect(play(explainIfFailing({}, undefined), ['GET /c'], { isSlow: true }).is).toBe('hidden');
});

test('a test that passes as it is written is not provoked unasked', () => {
  expect(play(explainIfFailing(ORDER, undefined), ['GET /c'])).toMatchObject({ is: 'none', asked: [{ delayed: [] }] });
});
