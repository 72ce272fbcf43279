import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * The nearest folder with a package.json, from this one upwards, or else this one. A WebdriverIO suite has its memory and
 * its report there, wherever its configs are and wherever it is started.
 */
export function packageRootOf(folder: string): string {
  for (let next = folder; next !== dirname(next); next = dirname(next))
    if (existsSync(join(next, 'package.json'))) return next;
  return folder;
}
