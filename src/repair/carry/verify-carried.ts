import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { lineAfter } from '../../patch/apply-edits.js';
import { type CarriedEdit, changesOf, type FixPlan } from '../../patch/fix-plan.js';
import { recoverOriginal } from '../../patch/recover-original.js';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { EditedSuite } from '../edited-suite.js';
import type { TestRuns } from '../runner/test-runs.js';
import { openTargets, type Target, writesOf } from '../write/open-targets.js';
import { writeAll } from '../write/write-all.js';
import { proveCarried, type Unproven } from './prove-carried.js';

export interface CarriedResult {
  /** These stay in the sources. */
  proven: CarriedEdit[];
  unproven: Unproven[];
}

/** Tries carried edits on top of what the sources hold now, and writes those that it proves. */
export async function verifyCarried(
  plan: FixPlan,
  edits: CarriedEdit[],
  runs: TestRuns,
  allowDirty: boolean | undefined,
): Promise<CarriedResult> {
  const { root } = runs.setting;
  const { targets, refused } = openEach(plan, edits, root, allowDirty);
  const open = edits.filter((edit) => !refused.some((fault) => fault.edit === edit));
  if (open.length === 0) return { proven: [], unproven: refused };
  const known = open.flatMap(({ tests }) => tests);
  const more = open.flatMap(({ projects, testFiles }) =>
    projects.flatMap((project) => testFiles.map((file) => ({ file, project }))),
  );
  const suite = await EditedSuite.list(runs, { open: () => targets, onTrial: open }, known, more);
  const moved = open.map((edit) => {
    const seen = suite.tests.filter(({ entry }) => edit.testLine === undefined && edit.testFiles.includes(entry));
    const reaching = suite.tests.filter((test) => suite.reaches(test, edit, seen)).map(({ entry }) => entry);
    return { ...atCurrentLines(edit, plan, root), testFiles: [...new Set([...edit.testFiles, ...reaching])] };
  });
  const originalsOf = (some: CarriedEdit[]): CarriedEdit[] => open.filter(({ id }) => some.some((e) => e.id === id));

  const faults = await proveCarried(moved, async (tried, files) => {
    const tests = suite.tests.filter(({ entry }) => files.includes(entry));
    const results = await suite.run(originalsOf(tried), tests);
    return suite.tests.flatMap((test) => {
      const result = results.get(test.id);
      return result ? { ...test, ...result, events: [] } : [];
    });
  });
  const failed = originalsOf(faults.map(({ edit }) => edit));
  const proven = open.filter((edit) => !failed.includes(edit));
  writeAll(writesOf(targets, proven, open));
  return { proven, unproven: [...faults, ...refused] };
}

/** A file that is not safe to write keeps only its own edits from being tried. */
function openEach(
  plan: FixPlan,
  edits: CarriedEdit[],
  root: string,
  allowDirty: boolean | undefined,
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
