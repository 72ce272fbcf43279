import { expect, test } from 'vitest';
import { answerOrder, withoutWaits } from '../../src/races/answer-order.js';
import { findGivenUp, findRaces } from '../../src/races/find-races.js';
import { showRace } from '../../src/races/show-race.js';
import { afterClick, ORDERS, request, step } from './times.js';

const racesOf = (green, failed) => findRaces(answerOrder(green), failed).map(({ step, tie }) => `${step.id} ${tie}`);
const hover = step('hover', 'action', 30, 40);
const count = step('count', 'read', 50, 60);
const failedCheck = step('check', 'check', 70);

test('a read is named, and not the earlier action that ran ahead too', () => {
  const races = findRaces(answerOrder(afterClick(20, hover, count)), afterClick(400, hover, count));
  expect(races.map(showRace)).toEqual([
    {
      step: 'count()',
      request: ORDERS,
      ms: 340,
      sentence: 'count() was read 340 ms before GET /api/orders answered; on green runs it answered first.',
    },
  ]);
});

test('an action that went wrong is named before a read', () => {
  const failed = afterClick(400, { ...hover, wentWrong: true }, count);
  expect(racesOf(afterClick(20, hover, count), failed)).toEqual(['hover shown']);
});

test('an action that only ran ahead is near the failure, until a check has passed since the answer', () => {
  const green = afterClick(20, hover);
  expect(racesOf(green, afterClick(400, hover, failedCheck))).toEqual(['hover near']);
  expect(racesOf(green, afterClick(400, hover, step('check', 'check', 500, 510)))).toEqual(['hover far']);
});

test.for([
  ['the answer still came first', afterClick(20, count), afterClick(55, count)],
  ['a green run did without the answer too', afterClick(100, count), afterClick(400, count)],
  ['a check only ran out of time', afterClick(20, step('check', 'check', 70, 80)), afterClick(9000, failedCheck)],
  ['the step waited for the answer', afterClick(20, count), afterClick(400, { ...count, endedAt: 410 })],
])('there is no race if %s', ([, green, failed]) => {
  expect(racesOf(green, failed)).toEqual([]);
});

test('a step that the app used to keep waiting, and no longer does, shows a change of the app', () => {
  const order = answerOrder(afterClick(800, step('hover', 'action', 30, 820)));
  const failed = afterClick(800, hover, failedCheck);
  expect(findRaces(order, failed)).toEqual([]);
  expect(findRaces(withoutWaits(order), failed)).toHaveLength(1);
  expect(findRaces(order, afterClick(2000, step('hover', 'action', 30, 820), failedCheck))).toHaveLength(1);
});

test('the time for which repair kept a step back does not hide its race', () => {
  const held = step('hover', 'action', 450, 460, { heldMs: 420 });
  expect(racesOf(afterClick(20, hover), afterClick(400, held))).toEqual(['hover near']);
});

test('a reload that cuts off a write has run ahead of it, and the steps on the next page have not', () => {
  const steps = [step('click', 'action', 1, 10), step('reload', 'load', 30, 90), step('count', 'read', 95, 99)];
  const run = (answeredAt) => ({ steps, requests: [request('PUT /api/board', 'click', answeredAt)] });
  expect(findRaces(answerOrder(run(20)), run(undefined)).map((race) => showRace(race).sentence)).toEqual([
    'reload() ran before PUT /api/board answered; on green runs it answered first.',
  ]);
});

test('a wait that began after its response is told as that', () => {
  const wait = step('waitForResponse', 'check', 50);
  const withOther = ({ steps, requests }) => ({ steps, requests: [request('GET /other', 'click', 15), ...requests] });
  const order = answerOrder(withOther(afterClick(70, { ...wait, endedAt: 71 })));
  const [race] = findRaces(order, withOther(afterClick(20, wait)));
  expect(showRace(race).sentence).toBe(
    'waitForResponse() began 30 ms after GET /api/orders answered; on green runs it began first.',
  );
});

test('green runs keep the latest step that needed no more than the answer', () => {
  const [early, late, never] = [20, 45, undefined].map((at) => afterClick(at, hover, count));
  expect(answerOrder(early)).toEqual({ [ORDERS]: { step: 'hover' } });
  expect(answerOrder(early, answerOrder(late))).toEqual({ [ORDERS]: { step: 'count' } });
  expect(answerOrder(early, answerOrder(never))).toEqual({ [ORDERS]: null });
  expect(answerOrder(early, { [ORDERS]: { step: 'deleted' } })).toEqual({ [ORDERS]: { step: 'hover' } });
});

test('a request is given up only if the page cancels it while the test just waits', () => {
  const order = answerOrder(afterClick(20, step('check', 'check', 70, 80)));
  const cancelled = (...steps) => ({
    ...afterClick(undefined, ...steps),
    requests: [request(ORDERS, 'click', undefined, { calledOffAt: 900 })],
    endedAt: 1000,
  });
  expect(findGivenUp(order, cancelled(failedCheck))?.line).toBe(ORDERS);
  expect(findGivenUp(order, cancelled(hover, failedCheck))).toBeUndefined();
  expect(findGivenUp(order, { ...cancelled(failedCheck), endedAt: 800 })).toBeUndefined();
});
