import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { lineAfter } from '../../patch/apply-edits.js';
import { type CarriedEdit, changesOf, type FixPlan } from '../../patch/fix-plan.js';
import { recoverOriginal } from '../../patch/recover-original.js';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { fileFilter, runPlaywright } from '../runner/run-playwright.js';
import type { RunOptions } from '../runner/run-process.js';
import { openTargets, type Target, writesOf } from '../write/open-targets.js';
import { whileWritten, writeAll } from '../write/write-all.js';
import { proveCarried, type Unproven } from './prove-carried.js';

export interface CarriedResult {
  /** These stay in the sources. */
  proven: CarriedEdit[];
  unproven: Unproven[];
}

export interface CarriedOptions extends RunOptions {
  reportDir: string;
  allowDirty?: boolean | undefined;
}

/** Tries carried edits on top of what the sources hold now, and keeps those that it proves. */
export async function verifyCarried(
  plan: FixPlan,
  edits: CarriedEdit[],
  options: CarriedOptions,
): Promise<CarriedResult> {
  const { root, reportDir, signal } = options;
  const { targets, refused } = openEach(plan, edits, options);
  const open = edits.filter((edit) => !refused.some((fault) => fault.edit === edit));
  const projects = open.flatMap((edit) => edit.projects);
  const moved = open.map((edit) => atCurrentLines(edit, plan, root));
  const originalsOf = (some: CarriedEdit[]): CarriedEdit[] => open.filter(({ id }) => some.some((e) => e.id === id));

  const faults = await proveCarried(moved, async (tried, files) => {
    const filters = files.map((file) => fileFilter(root, file));
    const { tests } = await whileWritten(writesOf(targets, originalsOf(tried), open), reportDir, signal, () =>
      runPlaywright({ filters, projects }, options),
    );
    return tests;
  });
  const failed = originalsOf(faults.map(({ edit }) => edit));
  const proven = open.filter((edit) => !failed.includes(edit));
  writeAll(writesOf(targets, proven, open), reportDir).keep();
  return { proven, unproven: [...faults, ...refused] };
}

/** A file that is not safe to write keeps only its own edits from being tried. */
function openEach(
  plan: FixPlan,
  edits: CarriedEdit[],
  { root, allowDirty }: CarriedOptions,
): { targets: Target[]; refused: Unproven[] } {
  const [targets, refused]: [Target[], Unproven[]] = [[], []];
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const own = edits.filter((edit) => edit.file === file);
    try {
      targets.push(...openTargets(plan, own, root, allowDirty));
    } catch (error) {
      if (!(error instanceof ExplainedError)) throw error;
      const reason = error.message.split('\n').at(-1)?.trim() ?? '';
      refused.push(...own.map((edit) => ({ edit, reason })));
    }
  }
  return { targets, refused };
}

/** The fixes that were written since the run may have added or removed lines. */
function atCurrentLines(edit: CarriedEdit, plan: FixPlan, root: string): CarriedEdit {
  const moved = (file: string, line: number): number => {
    const held = unlessThrown(() => recoverOriginal(readFileSync(resolve(root, file), 'utf8'), changesOf(plan, file)));
    return held ? lineAfter(line, held.original, held.applied) : line;
  };
  return {
    ...edit,
    testLine: edit.testLine && moved(edit.file, edit.testLine),
    steps: edit.steps.map((site) => ({
      ...site,
      line: moved(site.file, site.line),
      endLine: moved(site.file, site.endLine + 1) - 1,
    })),
  };
}
