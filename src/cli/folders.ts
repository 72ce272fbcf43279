import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The working folder and those above it, up to the top of its repository. */
export function foldersUp(folder: string = process.cwd()): string[] {
  const isTop = existsSync(join(folder, '.git')) || folder === dirname(folder);
  return isTop ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** The Playwright config in a folder. */
export const configIn = (folder: string): string | undefined =>
  ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((end) => join(folder, `playwright.config.${end}`)).find(existsSync);
