// The folder that the release check works in, and the Node releases and package managers that it installs there.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { checkout } from '../setup-tools.mjs';

export const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-release-'));
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

// npm passes its own settings on to scripts, and those of this checkout must not steer the installs.
const inherited = Object.entries(process.env).filter(([name]) => !/^(HEAL_|npm_config_(local_)?prefix)/.test(name));
// Nothing is compiled: Node 20 gets the checkout's SQLite binary, and later releases must do without.
const baseEnv = {
  ...Object.fromEntries(inherited),
  npm_config_better_sqlite3_local_prebuilds: scratch,
  CC: 'false',
  CXX: 'false',
};

/** Gives what the command printed, and throws if it fails. */
export function run(cwd, [command, ...args], env = {}) {
  return execFileSync(command, args, { cwd, env: { ...baseEnv, ...env }, encoding: 'utf8', stdio: 'pipe' });
}

/** Offers the checkout's SQLite binary to the installs, in place of its download. */
export function offerSqlite() {
  const sqlite = join(checkout, 'node_modules/better-sqlite3');
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(scratch, `better-sqlite3-v${readJson(sqlite, 'package.json').version}-${target}.tar.gz`);
  run(sqlite, ['tar', 'czf', archive, 'build/Release/better_sqlite3.node']);
}

/** Variables that put packages such as `node@24` and `npm@12` first on the PATH. */
export function withTools(...packages) {
  const bins = packages.map((name) => {
    const folder = join(scratch, 'tools', name.replaceAll('/', '-'));
    if (!existsSync(folder)) {
      mkdirSync(folder, { recursive: true });
      run(folder, ['npm', 'install', '--prefix', folder, name]);
    }
    return join(folder, 'node_modules/.bin');
  });
  return { PATH: [...bins, process.env.PATH].join(delimiter) };
}
