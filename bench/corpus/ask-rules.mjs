import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { checkout } from '../../scripts/setup-tools.mjs';

/** The answers of `playwright-heal corpus run`. */
export function askRules(folder) {
  const args = [join(checkout, 'dist/cli.js'), 'corpus', 'run', folder, '--json'];
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 2 ** 26 };
  const { status, stdout } = spawnSync(process.execPath, args, options);
  // The status is 1 after a wrong heal, which is a result here.
  if (!stdout?.startsWith('[')) throw new Error(`corpus run gave no answers; its exit status was ${status}.`);
  return JSON.parse(stdout);
}
