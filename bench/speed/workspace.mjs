import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkout, chromiumOnPath, playwrightCli } from '../../scripts/setup-tools.mjs';
import { BACKGROUND, pageOf } from './pages.mjs';

/** A scratch folder with the built package installed, and a server for the benchmark's pages. */
export async function openWorkspace() {
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-bench-'));
  symlinkSync(join(checkout, 'node_modules'), join(scratch, 'node_modules'), 'junction');
  const folder = join(scratch, 'workspace');
  for (const entry of ['package.json', 'dist']) {
    cpSync(join(checkout, entry), join(folder, 'node_modules/playwright-heal', entry), { recursive: true });
  }
  const server = createServer((request, response) => {
    const query = new URL(request.url, 'http://127.0.0.1').searchParams;
    if (query.has('answerIn')) return void setTimeout(() => response.end('{}'), Number(query.get('answerIn'))).unref();
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(pageOf(Number(query.get('elements')), query.get('prefix')) + (BACKGROUND[query.get('beside')] ?? ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    folder,
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

export const browser = process.env.CHROMIUM_PATH ?? chromiumOnPath();

const machineCpuMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);

/** Runs Playwright, or another script, in a folder, and gives the time of the whole process, and the machine's CPU time meanwhile. */
export async function timeProcess(cwd, env = {}, args = [playwrightCli, 'test', '--workers=1']) {
  const [start, cpuAtStart] = [performance.now(), machineCpuMs()];
  const options = { cwd, env: { ...process.env, CHROMIUM_PATH: browser ?? '', ...env }, stdio: 'ignore' };
  const [code] = await once(spawn(process.execPath, args, options), 'exit');
  return { code, processMs: performance.now() - start, cpuMs: machineCpuMs() - cpuAtStart };
}

/** A project with one spec. `plain` imports Playwright itself, and has no reporter of ours. */
export function writeProject(workspace, name, { spec, plain, timeout = 300_000, use }) {
  const folder = join(workspace.folder, name);
  const config = {
    timeout,
    reporter: [['json', { outputFile: 'results.json' }], ...(plain ? [] : [['playwright-heal/reporter']])],
    use: { baseURL: workspace.url, launchOptions: { executablePath: browser }, ...use },
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'playwright.config.ts'), `export default ${JSON.stringify(config)};`);
  writeFileSync(join(folder, 'steps.spec.ts'), spec(plain ? '@playwright/test' : 'playwright-heal'));
  return folder;
}

/** A project with one test, which measures its own steps. */
export function project(workspace, name, { steps, elements, beside = '', ...options }) {
  // The clock stops in a fixture that is torn down after the plugin's, so the plugin's last work is counted too.
  const spec = (from) => `import { test as base, mergeTests } from '@playwright/test';
import { test as tested, expect } from '${from}';
let start, stepsEnd, cpuSoFar, cpuAtStart, messages = 0;
const clock = base.extend({ clock: [async ({ page }, use, info) => {
  const session = await page.context().browser().newBrowserCDPSession();
  cpuSoFar = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const { user, system } = process.cpuUsage();
    return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, (user + system) / 1000);
  };
  await use();
  const figures = { ms: performance.now() - start, stepsMs: stepsEnd - start, messages, megabytes: process.memoryUsage.rss() / 2 ** 20 };
  figures.cpuMs = (await cpuSoFar()) - cpuAtStart;
  info.annotations.push({ type: 'figures', description: JSON.stringify(figures) });
}, { auto: true }] });
const test = mergeTests(clock, tested);
test('steps', async ({ page }) => {
  await page.goto('/?elements=${elements}&beside=${beside}&prefix=' + (process.env.PREFIX ?? 'a'));
  cpuAtStart = await cpuSoFar();
  const { onmessage } = page._connection;
  page._connection.onmessage = (message) => { messages++; onmessage(message); };
  start = performance.now();
  try {
    ${steps.join('\n    ')}
  } finally {
    stepsEnd = performance.now();
  }
});
`;
  const folder = writeProject(workspace, name, { ...options, spec });
  return {
    memory: join(folder, '.heal/memory.sqlite'),
    forget: () => rmSync(join(folder, '.heal'), { recursive: true, force: true }),
    async run(env, { fails = false } = {}) {
      const { code } = await timeProcess(folder, env);
      const [result] = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8')).suites[0].specs[0].tests[0]
        .results;
      if ((code !== 0) !== fails) throw new Error(`${name} ${fails ? 'passed' : `failed: ${result.error?.message}`}`);
      return JSON.parse(result.annotations.find(({ type }) => type === 'figures').description);
    },
  };
}
