import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathFrom } from '../../events/link.js';
import type { Write } from '../../repair/write/write-all.js';
import type { ProjectPaths } from '../locate-project.js';
import { checkWrapped } from './check-wrapped.js';
import { wrapConfig } from './wrap-config.js';

export interface Setup {
  writes: Write[];
  /** What has to be done by hand, and why. */
  leftOver: string[];
}

/** What a project needs changed to use playwright-heal. It writes nothing, and plans nothing unless the config is safe to wrap. */
export async function planSetup(configFile: string, project: ProjectPaths): Promise<Setup> {
  const byHand = (path: string, step: string, why: string): string[] => [
    `In ${pathFrom(project.root, path)}, ${step}. That is left to you, because ${why}.`,
  ];
  const isWdio = project.runner === 'WebdriverIO';
  const entry = isWdio ? 'playwright-heal/wdio' : 'playwright-heal/config';
  const config = edit(configFile, (text) => wrapConfig(text, configFile, entry));
  const why = config && ('why' in config ? config.why : !isWdio && (await checkWrapped(config)));
  const wrap = `wrap the exported config in withHeal(…), from '${entry}'`;
  if (why) return { writes: [], leftOver: byHand(configFile, wrap, why) };

  const ignoreFile = join(project.root, '.gitignore');
  const ignored = edit(ignoreFile, (text) => ignore(text, project));
  return {
    writes: [config, ignored].filter((change) => change !== undefined && 'path' in change),
    leftOver:
      ignored && 'why' in ignored ? byHand(ignoreFile, 'add the report folder and the memory', ignored.why) : [],
  };
}

type Refused = { why: string };

/** Gives `undefined` if the file needs no change. */
function edit(path: string, change: (text: string) => string | Refused): Write | Refused | undefined {
  const bytes = existsSync(path) ? readFileSync(path) : undefined;
  const before = bytes?.toString();
  const after = change(before ?? '');
  if (after === (before ?? '')) return undefined;
  // Writing back a file in another encoding would damage it.
  if (bytes && !isUtf8(bytes)) return { why: 'it is not saved as UTF-8' };
  return typeof after === 'string' ? { path, before, after } : after;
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
