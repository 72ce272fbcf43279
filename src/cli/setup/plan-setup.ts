import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathFrom } from '../../events/link.js';
import type { ProjectPaths } from '../locate-project.js';
import { wrapConfig } from './wrap-config.js';

export interface Setup {
  changes: { file: string; before: string; after: string }[];
  /** What has to be done by hand. */
  leftOver: string[];
}

/** What a project needs changed to use playwright-heal. It writes nothing. */
export function planSetup(configFile: string, project: ProjectPaths): Setup {
  const setup: Setup = { changes: [], leftOver: [] };
  const change = (path: string, edit: (text: string) => string | undefined, byHand: string): void => {
    const file = pathFrom(project.root, path);
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    const before = bytes.toString();
    const after = edit(before);
    if (after === before) return;
    // Writing back a file that is not UTF-8 would damage it.
    if (after === undefined || !bytes.equals(Buffer.from(before))) setup.leftOver.push(`In ${file}, ${byHand}.`);
    else setup.changes.push({ file, before, after });
  };

  const byHand = "wrap the exported config in withHeal(…), from 'playwright-heal/config'";
  change(configFile, (text) => wrapConfig(text, configFile), byHand);
  change(join(project.root, '.gitignore'), (text) => ignore(text, project), 'add the report folder and the memory');
  return setup;
}

function ignore(text: string, { root, reportDir, memoryFile }: ProjectPaths): string {
  // The memory's folder may hold the user's own files, unless it is ours.
  const memory =
    basename(dirname(memoryFile)) === '.heal'
      ? `${pathFrom(root, dirname(memoryFile))}/`
      : `${pathFrom(root, memoryFile)}*`;
  const bare = (pattern: string): string => pattern.trim().replace(/^(\*\*)?\/|\/\**$/g, '');
  const present = text.split('\n').map(bare);
  const missing = [`${pathFrom(root, reportDir)}/`, memory]
    .filter((pattern) => pattern !== '/' && !pattern.startsWith('../') && !present.includes(bare(pattern)))
    .map((pattern) => `/${pattern}`);
  if (missing.length === 0) return text;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  return text + gap + ['# playwright-heal', ...missing, ''].join(newline);
}
