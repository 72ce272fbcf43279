// The slow checks before a release: the package's shape, each way to install it, and the ends of the version range.
// Usage: node scripts/release-check.mjs --node <folder of a current Node's node and npm> [--only REGEXP]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { checkout, chromiumOnPath, fail } from './setup-tools.mjs';

const { values } = parseArgs({ options: { node: { type: 'string' }, only: { type: 'string', default: '' } } });
if (!values.node) fail('Run this on Node 20, and name the bin folder of a current Node with --node.');
const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-release-'));
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
// npm passes its own settings on to scripts, and those of this checkout must not steer the installs.
const inherited = Object.entries(process.env).filter(([name]) => !/^(HEAL_|npm_config_(local_)?prefix)/.test(name));
const baseEnv = { ...Object.fromEntries(inherited), npm_config_better_sqlite3_local_prebuilds: scratch };

function run(cwd, [command, ...args], env = {}) {
  return execFileSync(command, args, { cwd, env: { ...baseEnv, ...env }, encoding: 'utf8', stdio: 'pipe' });
}

/** Offers the checkout's SQLite binary to the installs, so that none has to download or compile it again. */
function offerSqlite() {
  const sqlite = join(checkout, 'node_modules/better-sqlite3');
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(scratch, `better-sqlite3-v${readJson(sqlite, 'package.json').version}-${target}.tar.gz`);
  run(sqlite, ['tar', 'czf', archive, 'build/Release/better_sqlite3.node']);
}

function install({ manager = 'npm', source = tarball, type = 'module', playwright = 'latest', env }) {
  const folder = mkdtempSync(join(scratch, 'project-'));
  const pnpm = { onlyBuiltDependencies: ['better-sqlite3', `playwright-heal@${gitUrl}`] };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type, pnpm }));
  const add = manager === 'npm' ? ['npm', 'install'] : ['npx', '--yes', 'pnpm@10', 'add'];
  run(folder, [...add, '-D', `@playwright/test@${playwright}`, '@types/node@20', source], env);
  return folder;
}

function mainJob(options) {
  const folder = install(options);
  const use = `{ heal: { early: true }, launchOptions: { executablePath: ${JSON.stringify(chromiumOnPath())} } }`;
  const config = `import { defineConfig } from 'playwright-heal';
export default defineConfig({ reporter: 'playwright-heal/reporter', use: ${use} });\n`;
  const spec = `import { expect, test, withoutHealing } from 'playwright-heal';
// @ts-expect-error: the option has its type, so this is refused
if (!test) test.use({ heal: { mode: 'loud' } });
test('saves', async ({ page }) => {
  await page.setContent('<button id="' + process.env.ID + '">Save</button>');
  await page.locator('#save').click();
  await withoutHealing(() => expect(page.getByRole('button')).toBeFocused());
});\n`;
  writeFileSync(join(folder, 'playwright.config.ts'), config);
  writeFileSync(join(folder, 'a.spec.ts'), spec);
  const tsc = ['node', join(checkout, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--types', 'node'];
  run(folder, [...tsc, '--module', 'node16', 'a.spec.ts', 'playwright.config.ts']);
  run(folder, ['git', 'init', '--quiet']);
  for (const ID of ['save', 'store']) run(folder, ['npx', 'playwright', 'test'], { ID });
  const { healed, degraded } = readJson(folder, 'heal-report/summary.json');
  if (healed !== 1 || degraded.length > 0) throw new Error(`${healed} heals; degraded: ${JSON.stringify(degraded)}`);
  run(folder, ['npx', 'playwright-heal', 'gate', '--max-heals', '1']);
  run(folder, ['git', 'apply', 'heal-report/heal.patch']);
  run(folder, ['npx', 'playwright', 'test'], { ID: 'store', HEAL_MODE: 'off' });
}

function realRuns({ playwright, env }) {
  const ATEST_WORKSPACE = install({ playwright, env });
  run(checkout, ['npx', 'playwright', 'test', 'transparency', 'green-run', 'screenshot', 'contract'], {
    ...env,
    ATEST_WORKSPACE,
  });
  const { version } = readJson(ATEST_WORKSPACE, 'node_modules/@playwright/test/package.json');
  return `Playwright ${version}, Node ${run(checkout, ['node', '--version'], env).trim()}`;
}

offerSqlite();
const tarball = join(
  scratch,
  run(checkout, ['npm', 'pack', '--silent', '--pack-destination', scratch]).trim().split('\n').at(-1),
);
const gitUrl = `git+${pathToFileURL(checkout)}#${run(checkout, ['git', 'rev-parse', 'HEAD']).trim()}`;
const currentNode = {
  PATH: `${resolve(values.node)}${delimiter}${process.env.PATH}`,
  npm_config_nodedir: resolve(values.node, '..'),
};

const CHECKS = {
  publint: () => void run(checkout, ['npx', 'publint', '--strict', tarball]),
  attw: () => void run(checkout, ['npx', 'attw', tarball]),
  'npm, tarball, CommonJS': () => mainJob({ type: 'commonjs' }),
  'npm, git URL, ESM': () => mainJob({ source: gitUrl }),
  'pnpm, tarball, ESM': () => mainJob({ manager: 'pnpm' }),
  'pnpm, git URL, CommonJS': () => mainJob({ manager: 'pnpm', source: gitUrl, type: 'commonjs' }),
  'oldest versions': () => realRuns({ playwright: '1.59' }),
  'newest versions': () => realRuns({ playwright: 'latest', env: currentNode }),
};
for (const [name, check] of Object.entries(CHECKS).filter(([name]) => new RegExp(values.only).test(name))) {
  try {
    console.log(`ok      ${name} ${check() ?? ''}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}\n${error.stdout ?? ''}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.log(`The projects are in ${scratch}.`);
else rmSync(scratch, { recursive: true, force: true });
