import { createOpenAI } from '@ai-sdk/openai';
import { expect, onTestFinished, vi } from 'vitest';
import { ModelServer, NEVER, picksText } from '../../atest/harness/model-server.js';
import { usesModel } from '../../src/config/model-options.js';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { cause, question, test } from './setting.js';

test.for(['json-schema', 'tool', 'prompt'])('triage and root cause work in %s', async (mode, { server, runs }) => {
  server.modes = [mode];
  server.answer = picksText('', { className: 'Form state', explanation: 'The form\n\u001b[31mis {not} "valid".' });
  expect(await runs.step().triage('click', cause({ evidence: ['Email is required'] }))).toBe('form-state');
  expect(server.requests.at(-1).text).toBe('Step: "click"\nFinding: "It failed."\nEvidence: "Email is required"');
  expect(await runs.step().explain('click', cause())).toBe('The form [31mis {not} "valid".');
});

test('triage that knows no better names no class', async ({ runs }) => {
  expect(await runs.step().triage('click', cause())).toBeUndefined();
  expect(runs.degraded()).toEqual([]);
});

test('a cause is explained once in a run', async ({ server, runs }) => {
  await Promise.all([runs.step().explain('click', cause()), runs.step().explain('fill', cause())]);
  expect(await runs.step().explain('hover', cause())).toBe('The page changed.');
  expect(server.requests).toHaveLength(1);
  await runs.step().explain('click', cause({ key: 'another' }));
  expect(server.requests).toHaveLength(2);
});

test('a role that is left out is not asked', async ({ server, runs }) => {
  const step = runs.step({ modelRoles: ['triage'] });
  await step.chooseElement(question());
  await step.explain('click', cause());
  await step.triage('click', cause());
  expect(server.requests.map(({ role }) => role)).toEqual(['triage']);
});

test('a role has its own model and server, and a key goes only to its own server', async ({ server, runs }) => {
  const other = await new ModelServer().start();
  onTestFinished(() => other.stop());
  vi.stubEnv('OPENAI_API_KEY', 'key-for-openai');
  onTestFinished(() => vi.unstubAllEnvs());
  const step = runs.step({
    apiKey: 'main-key',
    locatorModel: 'large',
    triageBaseUrl: other.url,
    rootCauseBaseUrl: `${other.url}/chat/completions?api-version=1`,
    rootCauseApiKey: 'other-key',
  });
  await step.chooseElement(question());
  await step.triage('click', cause());
  await step.explain('click', cause());
  const sent = ({ body, headers, path }) => [body.model, headers.authorization, path];
  expect(sent(server.requests[0])).toEqual(['large', 'Bearer main-key', '/v1/chat/completions']);
  expect(other.requests.map(sent)).toEqual([
    ['test-model', 'Bearer none', '/v1/chat/completions'],
    ['test-model', 'Bearer other-key', '/v1/chat/completions?api-version=1'],
  ]);
});

test("a team's own AI SDK model is used as it is", async ({ server, runs }) => {
  const model = createOpenAI({ baseURL: server.url, apiKey: 'k', headers: { team: 'ours' } }).chat('own');
  expect((await runs.step({ model }).chooseElement(question())).ref).toBe(11);
  expect(server.requests[0].headers.team).toBe('ours');
  expect(runs.calls()[0].model).toBe('own');
});

test('a model that ignores the abort signal is still left behind', async ({ server, runs }) => {
  server.answer = () => NEVER;
  const deaf = (url, init) => fetch(url, { ...init, signal: undefined });
  const model = createOpenAI({ baseURL: server.url, apiKey: 'k', fetch: deaf }).chat('own');
  expect((await runs.step({ model, modelTimeout: 100 }).chooseElement(question())).reason).toContain('within 100 ms');
});

test('each call reports its tokens, and its cost where a price is set', async ({ server, runs }) => {
  const choices = [{ index: 0, message: { content: '{"class":"timing"}' } }];
  server.answer = () => ({ status: 200, body: { choices, usage: { prompt_tokens: 1000, completion_tokens: 10 } } });
  await runs.step({ inputPrice: 2, outputPrice: 10 }).triage('click', cause());
  server.answer = () => ({ status: 200, body: { choices } });
  await runs.step().triage('click', cause({ key: 'no usage' }));
  const call = { role: 'triage', model: 'test-model', ms: expect.any(Number) };
  expect(runs.calls()).toEqual([
    { ...call, inputTokens: 1000, outputTokens: 10, cost: 0.0021 },
    { ...call, inputTokens: expect.toSatisfy((tokens) => tokens > 50), outputTokens: 5 },
  ]);
});

test('settings come from variables, and bad ones name themselves', ({ runs }) => {
  const resolve = (options, env = {}) => resolveSettings(options, runs.folder, env).settings;
  expect(usesModel(resolve({ vision: true }))).toBe(false);
  expect(usesModel(resolve({}, { HEAL_ROOT_CAUSE_MODEL: 'small' }))).toBe(true);
  expect(resolve({}, { HEAL_INPUT_PRICE: '0.15' }).inputPrice).toBe(0.15);
  expect(() => resolve({}, { HEAL_BASE_URL: 'localhost/v1' })).toThrow(
    "the variable HEAL_BASE_URL is 'localhost/v1', but it must be an http or https address",
  );
  expect(() => resolve({ model: { apiKey: 'secret' } })).toThrow(
    "the option heal.model is not valid, but it must be a model's name, or a language model of the AI SDK.",
  );
});
