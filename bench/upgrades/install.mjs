import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { succeeds } from '../../scripts/setup-tools.mjs';

const PYTHON = process.env.PYTHON || 'python3';
/** Standard output is kept for the tables. */
const stdio = ['ignore', process.stderr, process.stderr];

/** Installs the `old` or `new` release of an upgrade in a folder of its own, unless it is there. */
export function install(upgrade, side) {
  const folder = fileURLToPath(new URL(`installed/${upgrade.name}-${side}`, import.meta.url));
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python' : 'bin/python');
  const release = { folder, python, isOld: side === 'old' };
  const { npm, pip } = upgrade[side];
  const [stamp, wanted] = [join(folder, 'installed.json'), JSON.stringify({ npm, pip })];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return release;

  const run = (command, ...args) => {
    if (!succeeds(command, args, { cwd: folder, stdio })) throw new Error(`${command} ${args[0]} failed in ${folder}.`);
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  if (npm) {
    writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
    run('npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...npm);
  }
  if (pip) {
    run(PYTHON, '-m', 'venv', '.');
    run(python, '-m', 'pip', 'install', '--quiet', '--no-compile', '--disable-pip-version-check', ...pip);
  }
  writeFileSync(stamp, wanted);
  return release;
}
