import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const checkout = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Puts the built package where projects outside the checkout find it. It is a copy, since Playwright would transpile
 * a linked one. ATEST_WORKSPACE names a folder that already has the package and some other Playwright installed.
 */
export default function install() {
  if (process.env.ATEST_WORKSPACE) return undefined;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'playwright-heal-atest-')));
  symlinkSync(join(checkout, 'node_modules'), join(scratch, 'node_modules'), 'junction');
  const workspace = join(scratch, 'workspace');
  const installed = join(workspace, 'node_modules/playwright-heal');
  mkdirSync(installed, { recursive: true });
  const { files } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  for (const entry of [...files, 'package.json']) {
    cpSync(join(checkout, entry), join(installed, entry), { recursive: true });
  }
  // Mocha looks for what `--require` names from its own folder.
  cpSync(join(checkout, 'node_modules/mocha'), join(workspace, 'node_modules/mocha'), { recursive: true });
  process.env.ATEST_WORKSPACE = workspace;
  process.env.ATEST_CODE_CACHE = mkdtempSync(join(scratch, 'code-cache-'));
  return () => {
    if (!process.env.ATEST_KEEP) rmSync(scratch, { recursive: true, force: true });
  };
}
