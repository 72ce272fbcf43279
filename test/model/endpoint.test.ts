import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOpenAI } from '@ai-sdk/openai';
import { expect, onTestFinished, vi } from 'vitest';
import { picks } from '../../atest/harness/model-server.js';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { RunLedger } from '../../src/engine/run-ledger.js';
import { createAdvisor } from '../../src/model/create-advisor.js';
import { cause, question, test } from './setting.js';

const GATEWAY = 'https://gateway.test/v1';
const OPENAI = 'https://api.openai.com/v1';

/** Asks one question under these variables. Its request is noted and answered here, so nothing leaves the process. */
async function requestsUnder(runs, env) {
  const sent = [];
  vi.stubGlobal('fetch', async (address, { headers }) => {
    sent.push([address.replace('/chat/completions', ''), new Headers(headers).get('authorization')]);
    return Response.json({ choices: [{ index: 0, message: { content: '{"class":"timing"}' } }] });
  });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllGlobals().unstubAllEnvs());
  const { settings } = resolveSettings({ model: 'small' }, runs.folder, env);
  const ledger = new RunLedger(join(runs.folder, 'ledger'));
  const emit = (event) => runs.events.push(event);
  await createAdvisor({ settings, ledger, stateDir: runs.stateDir, emit }).triage('click', cause());
  return sent;
}

test.for([
  [{}, OPENAI, 'theirs'],
  [{ OPENAI_BASE_URL: '' }, OPENAI, 'theirs'],
  [{ HEAL_API_KEY: 'ours' }, OPENAI, 'ours'],
  [{ OPENAI_BASE_URL: OPENAI, HEAL_API_KEY: 'ours' }, OPENAI, 'ours'],
  [{ OPENAI_BASE_URL: GATEWAY }, GATEWAY, 'theirs'],
  [{ OPENAI_API_BASE: GATEWAY }, GATEWAY, 'theirs'],
  [{ OPENAI_BASE_URL: GATEWAY, HEAL_BASE_URL: GATEWAY }, GATEWAY, 'theirs'],
  [{ OPENAI_BASE_URL: GATEWAY, HEAL_BASE_URL: 'https://other.test/v1' }, 'https://other.test/v1', 'none'],
  [{ OPENAI_BASE_URL: GATEWAY, HEAL_BASE_URL: OPENAI, HEAL_API_KEY: 'ours' }, OPENAI, 'ours'],
  [{ OPENAI_BASE_URL: 'gateway', HEAL_BASE_URL: GATEWAY }, GATEWAY, 'none'],
])('with OPENAI_API_KEY and %j, %s is sent the key "%s"', async ([env, server, key], { runs }) => {
  expect(await requestsUnder(runs, { OPENAI_API_KEY: 'theirs', ...env })).toEqual([[server, `Bearer ${key}`]]);
});

test('a gateway in .env counts too, with the key that stands beside it', async ({ runs }) => {
  writeFileSync(join(runs.folder, '.env'), `OPENAI_BASE_URL=${GATEWAY}\nOPENAI_API_KEY=theirs\n`);
  expect(await requestsUnder(runs, { OPENAI_API_KEY: 'for-openai' })).toEqual([[GATEWAY, 'Bearer theirs']]);
});

test.for([
  [{ HEAL_BASE_URL: OPENAI }, 'small at api.openai.com has no key'],
  [{ HEAL_TRIAGE_BASE_URL: OPENAI }, 'small at api.openai.com has no key'],
  [{ HEAL_API_KEY: 'ours' }, 'its key may be for OpenAI or for the server in OPENAI_BASE_URL. Set HEAL_BASE_URL'],
  [{ HEAL_TRIAGE_API_KEY: 'ours' }, 'its key may be for OpenAI or for the server in OPENAI_BASE_URL'],
  [{ OPENAI_BASE_URL: 'localhost:4000' }, 'OPENAI_BASE_URL is no http or https address'],
])("with a gateway's variables and %j, nothing is sent", async ([env, reason], { runs }) => {
  expect(await requestsUnder(runs, { OPENAI_BASE_URL: GATEWAY, OPENAI_API_KEY: 'theirs', ...env })).toEqual([]);
  expect(runs.degraded()).toEqual([expect.stringContaining(reason)]);
});

/** A model of another version of the provider interface. `dataOf` reads a file as that version does. */
function modelOf(server, specificationVersion, dataOf) {
  const real = createOpenAI({ baseURL: server.url, apiKey: 'k' }).chat('own');
  const read = (part) => (part.type === 'file' ? { ...part, data: dataOf(part.data) } : part);
  const doGenerate = ({ prompt: [system, user], ...call }) =>
    real.doGenerate({ ...call, prompt: [system, { ...user, content: user.content.map(read) }] });
  return { specificationVersion, provider: 'team', modelId: 'own', supportedUrls: {}, doGenerate };
}

test.for([
  ['v3', (data) => data],
  ['v4', ({ type, data }) => (type === 'data' ? data : '')],
])('a model with the provider interface %s gets the screenshot', async ([version, dataOf], { server, runs }) => {
  server.answer = picks(() => undefined);
  await runs.step({ model: modelOf(server, version, dataOf), vision: true }).chooseElement(question());
  expect(server.questions.at(-1).pictures).toEqual(['data:image/png;base64,iVBORw0KGgo=']);
});

test('a model with an unknown provider interface is not asked', async ({ server, runs }) => {
  await runs.step({ model: modelOf(server, 'v5') }).triage('click', cause());
  expect(server.requests).toEqual([]);
  expect(runs.degraded()).toEqual([
    'The model own of team has the provider interface v5, which is not supported. Use a provider for AI SDK 5, 6 or 7.',
  ]);
});
