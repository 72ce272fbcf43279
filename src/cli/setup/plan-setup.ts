import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathFrom } from '../../events/link.js';
import type { ProjectPaths } from '../locate-project.js';
import { addReporter } from './add-reporter.js';
import { switchImports } from './switch-imports.js';

export interface Setup {
  changes: { file: string; before: string; after: string }[];
  /** What has to be done by hand. */
  leftOver: string[];
}

/** What a project needs changed to use playwright-heal. It writes nothing. */
export function planSetup(configFile: string, project: ProjectPaths): Setup {
  const setup: Setup = { changes: [], leftOver: [] };
  const change = (path: string, edit: (text: string) => string | undefined, byHand: string): string => {
    const file = pathFrom(project.root, path);
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    const before = bytes.toString();
    const after = edit(before);
    if (after === before) return before;
    // Writing back a file that is not UTF-8 would damage it.
    if (after === undefined || !bytes.equals(Buffer.from(before))) setup.leftOver.push(`In ${file}, ${byHand}.`);
    else setup.changes.push({ file, before, after });
    return after ?? before;
  };

  const withReporter = (text: string): string | undefined =>
    addReporter(text, configFile) ?? (text.includes('playwright-heal/reporter') ? text : undefined);
  change(configFile, withReporter, "add ['playwright-heal/reporter'] to the reporters");

  let isImported = false;
  for (const path of sourcesIn(project.root)) {
    if (path === configFile) continue;
    const text = change(path, (source) => switchImports(source, path), "import test and expect from 'playwright-heal'");
    isImported ||= /['"]playwright-heal['"]/.test(text);
  }
  if (!isImported)
    setup.leftOver.push(
      "No file here takes test from '@playwright/test'. Where yours is made, take it from 'playwright-heal'.",
    );

  change(join(project.root, '.gitignore'), (text) => ignore(text, project), 'add the report folder and the memory');
  return setup;
}

const SKIPPED = /^(\..*|node_modules|dist|build|coverage|test-results|playwright-report|blob-report|heal-report)$/;

/** A folder with a Playwright config of its own is another project. Links are not followed. */
function* sourcesIn(folder: string, isRoot = true): Generator<string> {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name.localeCompare(b.name));
  if (!isRoot && entries.some(({ name }) => /^playwright\.config\.[cm]?[jt]s$/.test(name))) return;
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !SKIPPED.test(entry.name)) yield* sourcesIn(path, false);
    if (entry.isFile() && /(?<!\.d|\.config)\.[cm]?[jt]sx?$/.test(entry.name)) yield path;
  }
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
