import { expect, onTestFinished, vi } from 'vitest';
import { httpError, NEVER, picksText } from '../../atest/harness/model-server.js';
import { cause, question, test } from './setting.js';

const right = picksText('"Keep"');

function skipTime() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  return (ms) => vi.setSystemTime(Date.now() + ms);
}

test.for([
  ['a bad key', httpError(401, 'No'), 1, 'refused the key (HTTP 401). Check HEAL_API_KEY. The error was "No".'],
  ['no credit', httpError(429, 'insufficient_quota'), 1, 'has no credit left (HTTP 429)'],
  ['an unknown model', httpError(404, 'No such model'), 1, 'was not found (HTTP 404). Check HEAL_MODEL'],
  ['a 500', httpError(500, 'Boom'), 3, 'had a server error (HTTP 500)'],
  ['a 503', httpError(503, 'Loading'), 3, 'is not available (HTTP 503)'],
  ['a web page', { status: 200, body: '<html>' }, 1, 'sent something that is not a chat completion'],
  ['prose', { content: 'As a language model, I like 2 of them.' }, 3, 'gave no answer that could be read'],
  ['a selector', '#save', 3, 'gave no answer that could be read'],
  ['a number off the list', 99, 3, 'gave no answer that could be read'],
  ['reasoning that is cut off', { content: '<think>{"pick": 3}' }, 3, 'gave no answer that could be read'],
])('%s is reported once, and opens the breaker', async ([, answer, requests, said], { server, runs }) => {
  server.answer = () => answer;
  const first = await runs.step().chooseElement(question());
  expect(first).toEqual({ ref: undefined, reason: expect.stringContaining(said) });

  expect(await runs.step().chooseElement(question())).toEqual(first);
  expect(await runs.step().triage('click', cause())).toBeUndefined();
  expect(await runs.step().explain('click', cause())).toBeUndefined();
  expect(server.requests).toHaveLength(requests);
  expect(runs.degraded()).toEqual([first.reason]);
});

test('a server that never answers is left after the timeout', async ({ server, runs }) => {
  server.answer = () => NEVER;
  await runs.step({ modelTimeout: 100 }).chooseElement(question());
  const { reason } = await runs.step().chooseElement(question());
  expect(reason).toMatch(/did not answer within 100 ms\. Raise HEAL_MODEL_TIMEOUT if it is slow\.$/);
  expect(runs.degraded()).toEqual([reason]);
});

test('a server that hangs up is reported', async ({ server, runs }) => {
  server.answer = () => server.stop() ?? NEVER;
  await runs.step().chooseElement(question());
  expect(runs.degraded()).toEqual([expect.stringContaining('could not be reached. Check HEAL_BASE_URL')]);
});

test('a fault in the second question does not let the pick through', async ({ server, runs }) => {
  server.answer = (request) => (server.requests.length === 1 ? right(request) : httpError(500, 'Boom'));
  expect((await runs.step().chooseElement(question())).ref).toBeUndefined();
});

test('after the cooldown one step tries again, and closes the breaker', async ({ server, runs }) => {
  const skip = skipTime();
  server.answer = () => httpError(500, 'Boom');
  await runs.step().chooseElement(question());
  server.answer = right;
  skip(30_001);
  const together = await Promise.all([runs.step(), runs.step()].map((step) => step.chooseElement(question())));
  expect(together.map(({ ref }) => ref)).toEqual([11, undefined]);
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
});

test('a bad key is not tried again after the cooldown', async ({ server, runs }) => {
  server.answer = () => httpError(401, 'No');
  await runs.step({ breakerCooldown: 0 }).chooseElement(question());
  await runs.step({ breakerCooldown: 0 }).chooseElement(question());
  expect(server.requests).toHaveLength(1);
});

test('a short Retry-After is waited out', async ({ server, runs }) => {
  server.answer = (request) =>
    server.requests.length === 1 ? httpError(429, 'Slow down', { 'retry-after': '1' }) : right(request);
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
  expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(1000);
  expect(runs.degraded()).toEqual([]);
});

test.for([
  ['seconds', () => '120'],
  ['a date', () => new Date(Date.now() + 120_000).toUTCString()],
])('a long Retry-After in %s keeps every step away until then', async ([, header], { server, runs }) => {
  const skip = skipTime();
  server.answer = () => httpError(429, 'Slow down', { 'retry-after': header() });
  await runs.step().chooseElement(question());
  server.answer = right;
  skip(110_000);
  await runs.step().chooseElement(question());
  expect(server.requests).toHaveLength(1);
  expect(runs.degraded()).toEqual([expect.stringContaining('is limiting requests (HTTP 429)')]);
  skip(11_000);
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
});

test("a step's tokens are bounded, and the next step has its own", async ({ server, runs }) => {
  expect((await runs.step({ modelStepTokens: 150 }).chooseElement(question())).ref).toBeUndefined();
  expect(runs.degraded()).toEqual(["The model's budget of 150 tokens a step (HEAL_MODEL_STEP_TOKENS) is used up."]);
  expect(server.requests[0].body.max_tokens).toBeLessThan(150);
  expect(await runs.step({ modelStepTokens: 150 }).explain('click', cause())).toBe('The page changed.');
});

test("steps that ask at the same moment cannot overdraw the run's tokens", async ({ runs }) => {
  await Promise.all(Array.from({ length: 8 }, () => runs.step({ modelRunTokens: 400 }).chooseElement(question())));
  const used = runs.calls().reduce((total, call) => total + call.inputTokens + call.outputTokens, 0);
  expect(used).toBeGreaterThan(200);
  expect(used).toBeLessThanOrEqual(400);
  expect(runs.degraded()).toEqual(["The model's budget of 400 tokens a run (HEAL_MODEL_RUN_TOKENS) is used up."]);
});

test.for([
  ['modelStepTime', 'a step (HEAL_MODEL_STEP_TIME)', 2],
  ['modelRunTime', 'a run (HEAL_MODEL_RUN_TIME)', 1],
])('%s ends the questions', async ([option, budget, requests], { server, runs }) => {
  const skip = skipTime();
  server.answer = (request) => skip(20_000) && right(request);
  for (let step = 0; step < 2; step++) await runs.step({ [option]: 20_000 }).chooseElement(question());
  expect(runs.degraded()).toEqual([`The model's budget of 20000 ms ${budget} is used up.`]);
  expect(server.requests).toHaveLength(requests);
});
