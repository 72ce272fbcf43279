import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, onTestFinished, vi } from 'vitest';
import { addFindingTools } from '../../src/cli/mcp/add-finding-tools.js';
import { addFixTools } from '../../src/cli/mcp/add-fix-tools.js';
import { addRepairTools } from '../../src/cli/mcp/add-repair-tools.js';
import { chooseTests } from '../../src/cli/mcp/choose-tests.js';
import { SourceWriters } from '../../src/cli/mcp/source-writers.js';
import { verifyFixes } from '../../src/repair/verify-fixes.js';
import { heal } from '../reporter/samples.js';
import { test } from '../reporter/workspace.js';

vi.mock('../../src/repair/verify-fixes.js');
vi.mock('../../src/cli/mcp/answer.js', async (original) => ({ ...(await original()), CALL_MS: 5 }));

async function connect(space) {
  const paths = { root: space.root, runner: 'Playwright', reportDir: space.path('heal-report') };
  const server = new McpServer({ name: 'server', version: '1' });
  const writers = new SourceWriters();
  for (const add of [addFindingTools, addFixTools, addRepairTools]) add(server, paths, writers);
  const client = new Client({ name: 'agent', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  const ask = async (name, values) => {
    const { content, isError } = await client.callTool({ name, arguments: values });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, ask };
}

test('every tool refuses an argument that it does not know, and nothing is written', async ({ space }) => {
  await space.run([{ events: [heal()] }]);
  const { client, ask } = await connect(space);
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    expect(inputSchema.additionalProperties, name).toBe(false);
    expect((await ask(name, { ids: ['a'], dryRun: true })).error, name).toMatch(/Unrecognized keys.*ids.*dryRun/);
  }
  expect(space.git('status', '--short')).toBe('');
  expect((await ask('apply_fixes')).applied).toHaveLength(1);
});

test('a long verify goes on between calls, and keeps other writers out', async ({ space }) => {
  let finish;
  verifyFixes.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  const { ask } = await connect(space);
  expect(await ask('wait_for_verify')).toEqual({ error: 'No verify has been started. Call verify_fixes.' });
  expect(await ask('verify_fixes', { only: ['f1'] })).toEqual({ state: 'running' });
  expect(verifyFixes.mock.lastCall[0]).toMatchObject({ only: ['f1'], runner: 'Playwright' });
  expect(await ask('wait_for_verify')).toEqual({ state: 'running' });
  for (const name of ['apply_fixes', 'verify_fixes', 'start_repair'])
    expect((await ask(name)).error).toContain('A verify is under way');

  finish({ verified: [{ id: 'f1', tests: [] }], rolledBack: [], carried: { proven: [], unproven: [] } });
  expect(await ask('wait_for_verify')).toMatchObject({ state: 'ended', verified: [{ id: 'f1', state: 'verified' }] });
});

test('a verify can be stopped, and one that fails says why', async ({ space }) => {
  verifyFixes.mockImplementation(
    ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('stopped')))),
  );
  const { ask } = await connect(space);
  await ask('verify_fixes');
  expect(await ask('stop_verify')).toEqual({ state: 'stopped' });
  verifyFixes.mockRejectedValue(new Error('a.ts has uncommitted changes'));
  expect(await ask('verify_fixes')).toEqual({ error: 'a.ts has uncommitted changes' });
});

const FILES = [
  'a.spec.ts',
  'data.spec.ts',
  'a.spec.tsx',
  'app/a.spec.ts',
  'app/(shop)/[id]+.spec.ts',
  'apps/b.spec.ts',
];

test.for([
  ['a.spec.ts', ['a.spec.ts']],
  ['./app/(shop)/[id]+.spec.ts', ['app/(shop)/[id]+.spec.ts']],
  ['app', ['app/a.spec.ts', 'app/(shop)/[id]+.spec.ts']],
])('%s is a path, and no pattern', ([path, chosen], { space }) => {
  space.write(Object.fromEntries(FILES.map((file) => [file, ''])));
  const [filter] = chooseTests({ tests: [path] }, { root: space.root, runner: 'Playwright' });
  expect(FILES.filter((file) => new RegExp(filter).test(space.path(file)))).toEqual(chosen);
});

test('a line is kept, and what cannot be chosen is refused', ({ space }) => {
  space.write({ 'a.spec.ts': '' });
  const choose = (runner, path, more) => chooseTests({ tests: [path], ...more }, { root: space.root, runner });
  expect(choose('Playwright', 'a.spec.ts:12:5', { grep: '-x' })).toEqual([
    expect.stringMatching(/\/a\\\.spec\\\.ts\$:12$/),
    '--grep=-x',
  ]);
  expect(choose('Mocha', 'a.spec.ts')).toEqual([space.path('a.spec.ts')]);
  expect(() => choose('Playwright', '.*')).toThrow('tests names .*, but there is no such file or folder');
  expect(() => choose('Mocha', 'a.spec.ts:3')).toThrow('Mocha cannot choose a.spec.ts:3 by its line. Use grep.');
  expect(() => choose('Mocha', 'a.spec.ts', { project: 'x' })).toThrow('A Mocha suite has no projects');
});
