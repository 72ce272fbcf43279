// The slow checks before a release: the package's shape, the manual's ways to install it, and the ends of each range.
// Usage, on Node 20 with npm 11 and with all work committed: node scripts/release-check.mjs [--only REGEXP]
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { offerSqlite, readJson, run, scratch, withTools } from './release/scratch.mjs';
import { seleniumJob, wdioJob, webkitJob } from './release/shop-jobs.mjs';
import { documented, UserProject } from './release/user-project.mjs';
import { checkout, fail, onPath } from './setup-tools.mjs';

const { values } = parseArgs({ options: { only: { type: 'string', default: '' } } });
if (!process.version.startsWith('v20.')) fail('Run this on Node 20. It installs the later releases itself.');

const FROM_GIT = ['node -e', 'npm install -D git+'];
const FROM_TARBALL = ['npm install -D ./'];

function installed(commands, { tools = [], env, ...options } = {}) {
  const project = new UserProject({ tarball, env: { ...withTools(...tools), ...env }, ...options });
  for (const start of commands) project.shell(documented(start));
  project.init();
  return project;
}

function mainJob(commands, options) {
  const project = installed(commands, options);
  // The next install, as in CI, must work from what the first one left in the project.
  if (options?.again) project.shell(`rm -rf node_modules && ${options.again}`);
  if (options?.manager !== 'yarn') project.checkTypes();
  return project.mainJob();
}

/** With no SQLite the tests still pass, and the commands that the message names bring the memory. */
function followAdvice(options) {
  const project = installed(FROM_TARBALL, options);
  const [{ reason } = {}] = project.test('save').degraded;
  const commands = reason?.match(/(?<=")npm [^"]*/g);
  if (!commands) throw new Error(`Expected advice on SQLite, but got: ${reason}`);
  for (const command of commands) project.shell(command, { npm_config_better_sqlite3_local_prebuilds: scratch });
  return project.mainJob();
}

function realRuns(playwright, tools) {
  const { folder, env, shell } = installed(FROM_TARBALL, { playwright, tools });
  const files = [
    'transparency',
    'green-run',
    'screenshot',
    'contract',
    'with-heal',
    'doctor',
    '--grep-invert=remote|probes',
  ];
  run(checkout, ['npx', 'playwright', 'test', ...files], { ...env, ATEST_WORKSPACE: folder });
  const { version } = readJson(folder, 'node_modules/@playwright/test/package.json');
  return `Playwright ${version}, Node ${shell('node --version').trim()}`;
}

const memoryTests = (node) => void run(checkout, ['npx', 'vitest', 'run', 'test/memory', 'limits'], withTools(node));

function demoOnFirefox() {
  const FIREFOX_PATH = ['firefox', 'firefox-esr'].map(onPath).find(Boolean);
  if (!FIREFOX_PATH) throw new Error('No firefox is on the PATH.');
  // Later releases of Playwright send a command that Firefox's long-term release does not know.
  const { folder } = installed(FROM_TARBALL, { playwright: '1.59' });
  for (const entry of ['package.json', 'scripts', 'examples', ...readJson(checkout, 'package.json').files])
    cpSync(join(checkout, entry), join(folder, entry), { recursive: true });
  run(folder, ['node', 'scripts/demo.mjs'], { FIREFOX_PATH });
  return run(checkout, [FIREFOX_PATH, '--version']).trim();
}

offerSqlite();
run(checkout, ['npm', 'run', 'build']);
const packed = run(scratch, ['sh', '-c', documented('npm pack')], withTools('node@24', 'npm@12'));
const tarball = join(scratch, packed.trim().split('\n').at(-1));
const [NO_BINARY, NO_SCRIPTS] = [
  { npm_config_better_sqlite3_local_prebuilds: 'none', npm_config_better_sqlite3_binary_host: 'file:///none' },
  { '.npmrc': 'ignore-scripts=true\n' },
];

const CHECKS = {
  publint: () => void run(checkout, ['npx', 'publint', '--strict', tarball]),
  attw: () => void run(checkout, ['npx', 'attw', tarball]),
  'long runs': () => void run(checkout, ['npm', 'run', 'test:long']),
  'npm 10, git URL': () => mainJob(FROM_GIT, { tools: ['node@22', 'npm@10'], again: 'npm ci' }),
  'npm 10, tarball': () => mainJob(FROM_TARBALL, { tools: ['npm@10'] }),
  'npm 11, git URL, CommonJS': () => mainJob(FROM_GIT, { type: 'commonjs' }),
  'npm 11, a build that fails': () => followAdvice({ env: NO_BINARY }),
  'npm 11, scripts held back': () => followAdvice({ files: NO_SCRIPTS }),
  'npm 11, the first Node with SQLite': () => mainJob(FROM_TARBALL, { tools: ['node@22.13.0'], files: NO_SCRIPTS }),
  'npm 12, git URL': () => mainJob(FROM_GIT, { tools: ['node@22', 'npm@12'], again: 'npm ci' }),
  'npm 12, tarball, CommonJS': () => mainJob(FROM_TARBALL, { tools: ['node@24', 'npm@12'], type: 'commonjs' }),
  'pnpm 12': () => mainJob(['pnpm add'], { tools: ['node@24', 'pnpm@12'], manager: 'pnpm', again: 'pnpm install' }),
  'pnpm 10': () => mainJob(['pnpm add -D --allow-build=better'], { tools: ['pnpm@10'], manager: 'pnpm' }),
  'Yarn 4': () =>
    mainJob(['yarn add'], { tools: ['node@24', '@yarnpkg/cli-dist@4'], manager: 'yarn', files: { 'yarn.lock': '' } }),
  'Yarn 1': () => mainJob(['yarn add'], { tools: ['node@22', 'yarn@1'], manager: 'yarn', type: 'commonjs' }),
  'memory on Node 22.13': () => memoryTests('node@22.13.0'),
  'memory on Node 24': () => memoryTests('node@24'),
  'oldest versions': () => realRuns('1.59', []),
  'newest versions': () => realRuns('latest', ['node@24']),
  'Selenium, oldest versions': () => seleniumJob({ tarball, packages: ['selenium-webdriver@4.25', 'mocha@10'] }),
  'Selenium, newest versions': () =>
    seleniumJob({ tarball, packages: ['selenium-webdriver', 'mocha'], env: withTools('node@24') }),
  'Selenium on WebKitGTK': () => webkitJob({ tarball, packages: ['selenium-webdriver', 'mocha'] }),
  'WebdriverIO 10': () => wdioJob({ tarball, version: '10', env: withTools('node@24') }),
  'demo on Firefox': demoOnFirefox,
};
for (const [name, check] of Object.entries(CHECKS).filter(([name]) => new RegExp(values.only).test(name))) {
  try {
    const detail = check();
    console.log(`ok      ${name}${detail ? ` (${detail})` : ''}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}\n${error.stdout ?? ''}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.log(`The projects are in ${scratch}.`);
else rmSync(scratch, { recursive: true, force: true });
