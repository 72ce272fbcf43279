import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { picks, picksText } from '../../atest/harness/model-server.js';
import { question, test } from './setting.js';

const modesOf = (server) => server.questions.map(({ mode }) => mode);

test.for([
  ['json-schema', []],
  ['tool', ['json-schema']],
  ['prompt', ['json-schema', 'tool']],
])('finds that only %s works, and starts with it in the next run', async ([mode, failing], { server, runs }) => {
  server.modes = [mode];
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
  expect(modesOf(server)).toEqual([...failing, mode, mode, mode]);
  expect(runs.degraded()).toEqual([]);

  runs.next();
  await runs.step().chooseElement(question());
  expect(modesOf(server)).toEqual([mode, mode, mode]);
});

test('leaves a mode that is accepted but answered with prose', async ({ server, runs }) => {
  server.answer = (request) => (request.mode === 'prompt' ? picksText('Keep')(request) : { content: 'Happy to help!' });
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
  expect(modesOf(server)).toEqual(['json-schema', 'tool', 'prompt', 'prompt', 'prompt']);
});

test('leaves a mode in which the model is readable but keeps picking badly', async ({ server, runs }) => {
  server.answer = (request) =>
    (request.mode === 'json-schema' ? picks(([first]) => first) : picksText('Keep'))(request);
  const refs = [];
  for (let step = 0; step < 4; step++) refs.push((await runs.step().chooseElement(question())).ref);
  expect(refs).toEqual([undefined, undefined, undefined, 11]);

  runs.next();
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
});

test('uses only the mode that is set', async ({ server, runs }) => {
  await runs.step({ modelOutput: 'tool' }).chooseElement(question());
  expect(modesOf(server)).toEqual(['tool', 'tool', 'tool']);
});

test('with a read-only memory, the mode is shared within the run and nothing is written', async ({ server, runs }) => {
  server.modes = ['prompt'];
  await runs.step({ memory: 'read-only' }).chooseElement(question());
  await runs.step({ memory: 'read-only' }).chooseElement(question());
  expect(modesOf(server).filter((mode) => mode !== 'prompt')).toHaveLength(2);
  expect(existsSync(runs.stateDir)).toBe(false);
});

test.for([
  ['a broken file is replaced', '{"version', /"json-schema"/],
  ["a newer version's file is left alone", '{"version":2}', /^{"version":2}$/],
])('%s', async ([, before, after], { runs }) => {
  const file = join(runs.stateDir, 'model-output.json');
  mkdirSync(runs.stateDir);
  writeFileSync(file, before);
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
  expect(readFileSync(file, 'utf8')).toMatch(after);
});

test.for([
  ['a fence', (n) => `\`\`\`json\n{ "pick": ${n} }\n\`\`\``],
  ['reasoning that tries another answer', (n) => `<think>Perhaps {"pick": 1}? No.</think>\n{"pick": ${n}}`],
  ['reasoning with no opening tag', (n) => `Perhaps {"pick": 1}.</think>${n}`],
  ['prose', (n) => `The "Keep button {sic} fits best.\n{"why": "same {purpose}", "pick": ${n}}\nAnything else?`],
  ['a tool call written as text', (n) => `<tool_call>{"name":"answer","arguments":{"pick":"${n}"}}</tool_call>`],
])('reads an answer with %s', async ([, spell], { server, runs }) => {
  server.answer = (request) => request.canary?.meaning ?? { content: spell(picksText('Keep')(request)) };
  expect((await runs.step().chooseElement(question())).ref).toBe(11);
  expect(server.questions).toHaveLength(3);
});

test.for(['none', '{"pick":"none"}', '{"pick":null}', '{"pick":0}'])(
  'reads %s as none',
  async (content, { server, runs }) => {
    server.answer = () => ({ content });
    expect(await runs.step().chooseElement(question())).toEqual({
      ref: undefined,
      reason: 'The model found no element that the locator meant.',
    });
  },
);
