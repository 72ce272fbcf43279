import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { checkout } from '../../scripts/setup-tools.mjs';

/** The answers of `playwright-heal corpus run`, from this checkout's build unless `cli` is another's. */
export function askRules(folder, cli = join(checkout, 'dist/cli.js')) {
  const args = [cli, 'corpus', 'run', folder, '--json'];
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 2 ** 26 };
  const { status, stdout } = spawnSync(process.execPath, args, options);
  // The status is 1 after a wrong heal, which is a result here.
  if (!stdout?.startsWith('[')) throw new Error(`corpus run gave no answers; its exit status was ${status}.`);
  return JSON.parse(stdout);
}
