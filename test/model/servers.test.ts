import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOpenAI } from '@ai-sdk/openai';
import { wrapLanguageModel } from 'ai';
import { describe, expect } from 'vitest';
import { z } from 'zod';
import { completionOf, httpError, rejecting, thinking } from '../../atest/harness/model-server.js';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { RunLedger } from '../../src/engine/run-ledger.js';
import { ModelClient, NoAnswer } from '../../src/model/client/model-client.js';
import { test as base } from './setting.js';

/** Ten tokens by the client's estimate. */
const PROMPT = { instructions: 'Reply in JSON: {"pick":number}', text: '1. a\n2. b', field: 'pick', schema: z.int() };
const two = () => 2;

const test = base.extend({
  /** One step's answer, or why it has none, without the model's label. `run` names the run that it is part of. */
  ask: ({ server, runs }, use) =>
    use(({ run = 1, ...options } = {}) => {
      const { settings } = resolveSettings({ model: 'test-model', baseUrl: server.url, ...options }, runs.folder, {});
      const ledger = new RunLedger(join(runs.folder, `run-${run}`));
      const emit = (event) => runs.events.push(event);
      return new ModelClient({ settings, ledger, stateDir: runs.stateDir, emit })
        .ask('locator', PROMPT)
        .catch((error) => {
          if (!(error instanceof NoAnswer)) throw error;
          return error.message.replace(/^The model \S+ (at|of) \S+ /, '');
        });
    }),
});

const PARAMETERS = ['temperature', 'max_tokens', 'max_completion_tokens'];
const sent = (server) => server.requests.map(({ body }) => PARAMETERS.filter((name) => name in body).join(' '));
const caps = (server) => server.requests.map(({ body }) => body.max_tokens ?? body.max_completion_tokens);
const modes = (server) => server.requests.map(({ mode }) => mode);
const fileOf = (runs) => join(runs.stateDir, 'model-output.json');
const stored = (runs) => JSON.parse(readFileSync(fileOf(runs), 'utf8'));
const labelOf = (server) => `test-model at ${new URL(server.url).host}`;
const ownModel = (server) => createOpenAI({ baseURL: server.url, apiKey: 'k' }).chat('own');

const openAi = (message, param = null, code = null) => ({
  status: 400,
  body: { error: { message, type: 'invalid_request_error', param, code } },
});
const openRouter = (status, code, message, metadata) => ({ status, body: { error: { code, message, metadata } } });
const gemini = (code, message, status, details) => ({
  status: code,
  body: [{ error: { code, message, status, details } }],
});

const CLAUDE = openAi('`temperature` is deprecated for this model.', null, 'invalid_request_error');
const AZURE = {
  max_tokens: openAi(
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    'max_tokens',
    'unsupported_parameter',
  ),
  temperature: openAi(
    "Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.",
    'temperature',
    'unsupported_value',
  ),
};
const OLD_AZURE = openAi('Unrecognized request argument supplied: max_completion_tokens');
const MISTRAL = {
  status: 422,
  body: {
    object: 'error',
    message: {
      detail: [
        { type: 'extra_forbidden', loc: ['body', 'max_completion_tokens'], msg: 'Extra inputs are not permitted' },
      ],
    },
  },
};

describe('a rejected parameter', () => {
  const passedOn = (status) => openRouter(status, 400, 'Provider returned error', { raw: JSON.stringify(CLAUDE.body) });
  const USUAL = 'temperature max_tokens';

  test.for([
    ['Claude', { temperature: CLAUDE }, [USUAL, 'max_tokens']],
    ['Claude behind OpenRouter', { temperature: passedOn(400) }, [USUAL, 'max_tokens']],
    ['Claude behind a 200', { temperature: passedOn(200) }, [USUAL, 'max_tokens']],
    ['Azure', AZURE, [USUAL, 'temperature max_completion_tokens', 'max_completion_tokens']],
    ['an older Azure', { max_completion_tokens: OLD_AZURE }, ['max_completion_tokens', USUAL], 'o3'],
    ['Mistral', { max_completion_tokens: MISTRAL }, ['max_completion_tokens', USUAL], 'o3'],
    [
      'a server that takes no cap',
      { max_tokens: AZURE.max_tokens, max_completion_tokens: OLD_AZURE },
      [USUAL, 'temperature max_completion_tokens', 'temperature'],
    ],
  ])('of %s is left out, in later runs too', async ([, rejections, tries, model = 'm'], { server, runs, ask }) => {
    server.answer = rejecting(rejections, two);
    expect([await ask({ model }), await ask({ model, run: 2 })]).toEqual([2, 2]);
    expect(sent(server)).toEqual([...tries, tries.at(-1)]);
    expect(new Set(modes(server))).toEqual(new Set(['json-schema']));
    expect(runs.degraded()).toEqual([]);
  });

  test("is left out for a team's own model, and the cap keeps its value", async ({ server, ask }) => {
    server.answer = rejecting(AZURE, two);
    expect(await ask({ model: ownModel(server) })).toBe(2);
    expect([sent(server).at(-1), caps(server).at(-1)]).toEqual(['max_completion_tokens', 2000]);
  });

  test('is known to other workers with a read-only memory, and nothing is written', async ({ server, runs, ask }) => {
    server.answer = rejecting({ temperature: CLAUDE }, two);
    for (const run of [1, 1, 2]) await ask({ memory: 'read-only', run });
    expect(sent(server)).toEqual([USUAL, 'max_tokens', 'max_tokens', USUAL, 'max_tokens']);
    expect(existsSync(runs.stateDir)).toBe(false);
  });

  test('is added to a file that has only modes', async ({ server, runs, ask }) => {
    const before = { version: 1, modes: { other: 'prompt', [labelOf(server)]: 'tool' } };
    mkdirSync(runs.stateDir);
    writeFileSync(fileOf(runs), JSON.stringify(before));
    server.answer = rejecting({ temperature: CLAUDE }, two);
    await ask();
    expect(modes(server)).toEqual(['tool', 'tool']);
    expect(stored(runs)).toEqual({ ...before, quirks: { [labelOf(server)]: ['no-temperature'] } });
  });

  test('is remembered when the output mode is fixed', async ({ server, runs, ask }) => {
    server.answer = rejecting({ temperature: CLAUDE }, two);
    await ask({ modelOutput: 'prompt' });
    expect(stored(runs)).toEqual({ version: 1, modes: {}, quirks: { [labelOf(server)]: ['no-temperature'] } });
  });

  test('is not learnt from an error that only repeats the request', async ({ server, runs, ask }) => {
    server.answer = ({ mode, body }) => (mode === 'tool' ? 2 : httpError(400, `Bad input: ${JSON.stringify(body)}`));
    expect(await ask()).toBe(2);
    expect(sent(server).at(-1)).toBe(USUAL);
    expect(stored(runs).quirks).toBeUndefined();
  });

  test("that is rejected though left out does not blame the model's name", async ({ server, ask }) => {
    server.answer = () => CLAUDE;
    expect(await ask({ modelOutput: 'prompt' })).toBe(
      'rejected a parameter (HTTP 400). Check what the provider or a gateway adds to the request. ' +
        'The error was "`temperature` is deprecated for this model.".',
    );
    expect(sent(server)).toEqual([USUAL, 'max_tokens']);
  });
});

describe('an error', () => {
  const inChoice = (code) =>
    completionOf({ content: '{"pick":1}' }, { finish_reason: 'error', error: { code, message: 'No' } });
  const NO_CREDIT = "has no credit left (HTTP 402). Check the account's billing.";

  test.for([
    ['401 in a 200', openRouter(200, 401, 'No'), 1, 'refused the key (HTTP 401). Check HEAL_API_KEY.'],
    ['402 in a 200', openRouter(200, 402, 'No'), 1, NO_CREDIT],
    ['402 in a choice', inChoice(402), 1, NO_CREDIT],
    ['502 in a choice', inChoice(502), 3, 'is not available (HTTP 502). Check the server.'],
    [
      'no code in a 200',
      { status: 200, body: { error: 'No' } },
      1,
      "sent an error (HTTP 200). Check HEAL_BASE_URL and the server's log.",
    ],
    ['403 for a key', openRouter(403, 403, 'No'), 1, 'refused the key (HTTP 403). Check HEAL_API_KEY.'],
    [
      '404 in an array',
      gemini(404, 'No', 'NOT_FOUND'),
      1,
      'was not found (HTTP 404). Check HEAL_MODEL, and that HEAL_BASE_URL ends as the server expects, often in /v1.',
    ],
    [
      '429 in an array, with a long delay',
      gemini(429, 'No', 'RESOURCE_EXHAUSTED', [{ retryDelay: '54s' }]),
      1,
      'is limiting requests (HTTP 429). Use fewer workers, or raise the limit.',
    ],
  ])('with %s gets the advice for its code', async ([, answer, requests, advice], { server, ask }) => {
    server.answer = () => answer;
    expect(await ask()).toBe(`${advice} The error was "No".`);
    expect(server.requests).toHaveLength(requests);
  });

  test('with 429 in a 200 is tried again', async ({ server, ask }) => {
    server.answer = () => (server.requests.length === 1 ? openRouter(200, 429, 'Rate limited') : 2);
    expect(await ask()).toBe(2);
    expect(modes(server)).toEqual(['json-schema', 'json-schema']);
  });

  test('that breaks off the reasoning gives no answer from it', async ({ server, ask }) => {
    const broken = completionOf({ content: 'Perhaps {"pick":1}' }, { finish_reason: 'error' });
    server.answer = ({ mode }) => (mode === 'tool' ? 2 : broken);
    expect(await ask()).toBe(2);
  });

  test("that a team's own model wraps in another is still read", async ({ server, ask }) => {
    const wrapGenerate = ({ doGenerate }) =>
      doGenerate().catch((cause) => Promise.reject(new Error('Failed', { cause })));
    const model = wrapLanguageModel({
      model: ownModel(server),
      middleware: { specificationVersion: 'v3', wrapGenerate },
    });
    server.answer = rejecting({ temperature: CLAUDE }, two);
    expect(await ask({ model })).toBe(2);
  });

  test("of a gateway's provider is given in the provider's words", async ({ server, ask }) => {
    server.answer = () => openRouter(200, 402, 'Provider returned error', { raw: '{"message":"Pay first"}' });
    expect(await ask()).toBe(`${NO_CREDIT} The error was "Provider returned error: Pay first".`);
  });

  test.for(['API key not valid. Please pass a valid API key.', 'Please pass a valid API key'])(
    "with Gemini's 400 %j blames the key, for the whole run",
    async (message, { server, ask }) => {
      server.answer = () => gemini(400, message, 'INVALID_ARGUMENT');
      const said = `refused the key (HTTP 400). Check HEAL_API_KEY. The error was "${message}".`;
      expect([await ask({ breakerCooldown: 0 }), await ask({ breakerCooldown: 0 })]).toEqual([said, said]);
      expect(server.requests).toHaveLength(1);
    },
  );
});

describe('a content filter', () => {
  const flagged = (status) => openRouter(status, 403, 'No', { reasons: ['violence'], flagged_input: 'Page text' });

  test.for([
    ["OpenRouter's 403", flagged(403), ' The error was "No".'],
    ["OpenRouter's 403 in a 200", flagged(200), ' The error was "No".'],
    [
      "OpenRouter's guardrail",
      openRouter(403, 403, 'Request blocked: prompt injection patterns detected'),
      ' The error was "Request blocked: prompt injection patterns detected".',
    ],
    ["Azure's 400", openAi('No', 'prompt', 'content_filter'), ' The error was "No".'],
    ['a filtered reply', completionOf({ content: null }, { finish_reason: 'content_filter' }), ''],
  ])('with %s stops one prompt, and hides no later fault', async ([, answer, words], { server, runs, ask }) => {
    const answers = [answer, answer, 2, httpError(401, 'No')];
    server.answer = () => answers.shift();
    const said = `had a prompt blocked by a content filter. It is still asked about other steps.${words}`;
    expect([await ask(), await ask(), await ask()]).toEqual([said, said, 2]);
    await ask();
    expect(runs.degraded()).toEqual([
      `The model ${labelOf(server)} ${said}`,
      `The model ${labelOf(server)} refused the key (HTTP 401). Check HEAL_API_KEY. The error was "No".`,
    ]);
  });
});

const text = (text) => ({ type: 'text', text });
const THOUGHT = { type: 'thinking', thinking: [text('Perhaps {"pick":1}')] };

describe('content in parts', () => {
  test.for([
    ['after thinking', { content: [THOUGHT, text('{"pick":2}')] }],
    ['split by thinking', { content: [text('{"pi'), THOUGHT, text('ck":2}')] }],
    ['before reasoning with text', { content: [text('{"pick":2}'), { type: 'reasoning', text: '{"pick":1}' }] }],
    ['in a tool call', { content: [THOUGHT], tool_calls: [{ function: { name: 'answer', arguments: '{"pick":2}' } }] }],
  ])('gives the answer %s, and its usage', async ([, message], { server, runs, ask }) => {
    server.answer = () => completionOf(message, {}, { prompt_tokens: 30, completion_tokens: 70 });
    expect([await ask(), await ask({ model: ownModel(server) })]).toEqual([2, 2]);
    expect(runs.calls()).toMatchObject(Array(2).fill({ inputTokens: 30, outputTokens: 70 }));
  });

  test('gives no answer from thinking alone', async ({ server, ask }) => {
    server.answer = () => completionOf({ content: [THOUGHT] });
    expect(await ask()).toBe('gave no answer that could be read. Set another HEAL_MODEL.');
  });
});

describe('a reply that is cut off', () => {
  const raise = (limit) => `ran out of tokens before it answered. Raise ${limit}, or have the model think less.`;
  const cutAt = (content, usage) => completionOf({ content }, { finish_reason: 'length' }, usage);

  test.for([
    ['no content', null],
    ['open reasoning', '<think>Perhaps {"pick":1}'],
    ['reasoning with no tags', 'Perhaps {"pick":1}'],
    ['reasoning that starts with JSON', '{"pick":1} is the form, so'],
    ['reasoning too long to be searched', `<think>${'Hm. '.repeat(6000)}{"pick":1}`],
    ['half an answer', '<think>{"pick":1}</think>{"pick":'],
    ['a thinking part', [THOUGHT]],
  ])(
    "with %s gets the rest of the step's tokens, in later runs at once",
    async ([, content], { server, runs, ask }) => {
      server.answer = thinking(3000, two, content);
      expect([await ask(), await ask({ run: 2 })]).toEqual([2, 2]);
      expect(caps(server)).toEqual([2000, 7980, 9990]);
      expect(new Set(modes(server))).toEqual(new Set(['json-schema']));
      expect(stored(runs).quirks).toEqual({ [labelOf(server)]: ['thinks-long'] });
    },
  );

  test("with OpenAI's 400 gets more room, and keeps its cap", async ({ server, ask }) => {
    const full = openAi('Could not finish the message because max_tokens or model output limit was reached.');
    server.answer = ({ body }) => (body.max_tokens < 3000 ? full : 2);
    expect(await ask()).toBe(2);
    expect(caps(server)).toEqual([2000, 7980]);
  });

  test.for(['{"pick":2}\n\n\n', '<think>{"pick":1}</think>{"pick":2} since'])(
    'after its answer is read: %j',
    async (content, { server, ask }) => {
      server.answer = () => cutAt(content);
      expect(await ask()).toBe(2);
      expect(caps(server)).toEqual([2000]);
    },
  );

  test.for([
    [{}, [2000, 7980], 'HEAL_MODEL_STEP_TOKENS'],
    [{ modelStepTokens: 3000 }, [2000], 'HEAL_MODEL_STEP_TOKENS'],
    [{ modelStepTokens: 500 }, [490], 'HEAL_MODEL_STEP_TOKENS'],
    [{ modelRunTokens: 5000 }, [2000, 2980], 'HEAL_MODEL_RUN_TOKENS'],
  ])('for good under %j names the budget', async ([options, tried, variable], { server, runs, ask }) => {
    server.answer = thinking(15_000, two);
    expect(await ask(options)).toBe(raise(variable));
    expect(caps(server)).toEqual(tried);
    expect(runs.degraded()).toEqual([`The model ${labelOf(server)} ${raise(variable)}`]);
    expect(await ask({ modelStepTokens: 20_000 })).toBe(2);
  });

  test("far below the cap names the server's limit", async ({ server, ask }) => {
    server.answer = () => cutAt(null, { prompt_tokens: 10, completion_tokens: 500 });
    expect(await ask()).toBe(raise("the server's context length or its limit on a reply"));
  });

  test('is charged for thinking that only the total counts', async ({ server, runs, ask }) => {
    server.answer = ({ body }) =>
      cutAt('{"', { prompt_tokens: 10, completion_tokens: 1, total_tokens: 10 + body.max_tokens });
    expect(await ask()).toBe(raise('HEAL_MODEL_STEP_TOKENS'));
    expect(runs.calls().map(({ outputTokens }) => outputTokens)).toEqual([2000, 7980]);
  });
});
