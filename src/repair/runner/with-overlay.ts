import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Write } from '../write/write-all.js';
import { OVERLAY_VARIABLE, type Overlay } from './overlay.js';

/**
 * Lets a test runner see some files as if they were written. `run` starts it with these variables added to its
 * environment. `unread` are the paths of the files that it never loaded.
 */
export async function withOverlay<Result>(
  writes: Write[],
  run: (env: NodeJS.ProcessEnv) => Promise<Result>,
): Promise<{ result: Result; unread: string[] }> {
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-overlay-'));
  try {
    const files = writes.map(({ path, after }, index) => {
      const copy = join(folder, `${index}.text`);
      const mark = join(folder, `${index}.read`);
      writeFileSync(copy, after);
      return { path, copy, mark };
    });
    const overlay: Overlay = Object.fromEntries(files.map(({ path, ...entry }) => [realpathSync(path), entry]));
    const overlayFile = join(folder, 'overlay.json');
    writeFileSync(overlayFile, JSON.stringify(overlay));
    const preload = fileURLToPath(new URL('preload.cjs', import.meta.url));
    const result = await run({
      [OVERLAY_VARIABLE]: overlayFile,
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(preload)}`.trim(),
      // That cache goes by a file's time and not by its text, so it would mix the two texts up.
      BABEL_DISABLE_CACHE: '1',
    });
    return { result, unread: files.filter(({ mark }) => !existsSync(mark)).map(({ path }) => path) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
