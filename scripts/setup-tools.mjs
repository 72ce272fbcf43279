// What the set-up, the demo and the test command share. It may import nothing from node_modules.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('..', import.meta.url));
export const playwrightCli = join(checkout, 'node_modules/@playwright/test/cli.js');

/** On Windows npm is a batch file, which only a shell can start. */
const needsShell = (command) => process.platform === 'win32' && command === 'npm';

/** Runs a command with its output on the terminal, and says whether it succeeded. */
export function succeeds(command, args, options = {}) {
  return (
    spawnSync(command, args, { cwd: checkout, stdio: 'inherit', shell: needsShell(command), ...options }).status === 0
  );
}

/** The same for an installer, whose output is shown only if it fails. */
export function succeedsQuietly(command, args, options = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    ...{ cwd: checkout, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY, shell: needsShell(command) },
    ...options,
  });
  if (status !== 0) console.error(error?.message ?? stdout + stderr);
  return status === 0;
}

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export const chromiumOnPath = () => ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean);

/** Installs Debian's packages where that needs no password, and says whether it did. */
export function installWithApt(...packages) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return false;
  console.log(`Installing Debian's ${packages.join(' and ')}.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  succeedsQuietly('apt-get', ['update', '-qq'], { env });
  return succeedsQuietly(
    'apt-get',
    ['install', '-y', '--no-install-recommends', '-oDpkg::Options::=--force-unsafe-io', ...packages],
    { env },
  );
}

/** For tests whose packages are too many to be installed with the project's own. */
export function installPackagesOf(folder) {
  const flags = [
    '--ignore-scripts',
    '--no-package-lock',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  if (!succeedsQuietly('npm', ['install', ...flags], { cwd: join(checkout, folder) }))
    fail(`npm install failed in ${folder}.`);
}
