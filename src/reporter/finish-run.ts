import { resolve } from 'node:path';
import type { PastFlake } from '../memory/flakes.js';
import { MemoryFault } from '../memory/memory-fault.js';
import { readPast } from '../memory/read-past.js';
import type { PastFinding, PastRun } from '../memory/save-history.js';
import { saveRun } from '../memory/save-run.js';
import { readMemory } from '../memory/with-memory.js';
import type { Suite, TestRef } from '../patch/fix-plan.js';
import { firstLineOf } from '../portable/errors.js';
import { describeUnplanned } from './describe-unplanned.js';
import { findSuspects } from './find-suspects.js';
import { type FindingGroup, groupBy, groupCauses, groupFindings } from './group-findings.js';
import { entriesOf, flakesIn, type LoggedFlake } from './log-entry.js';
import type { Run } from './run.js';
import type { Summary } from './summary.js';
import { writeReport } from './write-report.js';

export interface Ending extends Pick<Summary, 'startedAt' | 'finishedAt' | 'status' | 'incomplete' | 'tests'> {
  failedTests: TestRef[];
  /** Asked only if there is something to plan. */
  readSuite(): Suite;
  /** No filter or shard narrowed the run. */
  unfiltered: boolean;
}

/**
 * Saves the memory, plans the patch, asks git and writes the report. A part that fails leaves the others working. The
 * memory comes first, since it alone cannot be made again if the process is killed.
 */
export async function finishRun(run: Run, { unfiltered, readSuite, ...ending }: Ending): Promise<Summary> {
  const { log, root } = run;
  const groups = groupFindings(log.entries);
  const { commit, top, gitIsMissing } = await run.checkout;
  if (gitIsMissing) log.degrade('git', 'git is not on the PATH, so failures are not traced to commits.');
  if (ending.incomplete) log.degrade('merge', `The run is incomplete. ${ending.incomplete}`);

  const ranToEnd = (ending.status === 'passed' || ending.status === 'failed') && !ending.incomplete;
  updateMemory(run, {
    runId: run.id,
    startedAt: ending.startedAt,
    commit,
    status: ending.status,
    whole: unfiltered && ranToEnd,
    tests: ending.tests.passed + ending.tests.failed,
    findings: groupBy(groups, ({ id, finding }) => `${id} ${finding.outcome}`).map(toPastFinding),
    flakes: flakesIn(log.entries).map(toPastFlake),
  });

  if (groups.length > 0) {
    try {
      const { makePlan } = await import('./make-plan.js');
      const onCarryFault = (error: unknown): void =>
        log.degrade('patch', `No rename was carried: ${firstLineOf(error)}`);
      const planned = await makePlan({ root, suite: readSuite(), onCarryFault }, groups, run.uses);
      log.add(planned);
      const left = describeUnplanned(planned.plan, groups);
      if (left) log.degrade('patch', left);
    } catch (error) {
      log.degrade('patch', `No patch could be made: ${firstLineOf(error)}`);
    }
  }
  const causes = top ? groupCauses(groups).map(({ cause }) => cause) : [];
  for await (const entry of findSuspects(root, causes)) log.add(entry);

  log.add({ type: 'end', commit, ...ending });
  run.close();
  return writeReport(run.folder, log.entries, (error) => {
    const { code } = error as NodeJS.ErrnoException;
    log.degrade(
      'report',
      `The report folder could not be written: ${WRITE_FAULTS[code ?? ''] ?? code ?? firstLineOf(error)}`,
    );
  });
}

const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: 'the disk is full.',
  EDQUOT: 'the disk quota is used up.',
  EACCES: 'permission is denied.',
  EROFS: 'it is read-only.',
  EEXIST: 'a file is in its place.',
  ENOTDIR: 'a file is in its place.',
};

function updateMemory({ log, root, settings, changes }: Run, run: PastRun): void {
  const isDamaged = entriesOf(log.entries, 'degraded').some(({ reason }) => MemoryFault.kindOf(reason) === 'damaged');
  try {
    const past = readMemory(resolve(root, settings.memoryFile), readPast);
    if (past) log.add({ type: 'history', ...past });
  } catch (error) {
    log.degrade('memory', MemoryFault.from(error).message);
  }
  for (const [path, toSave] of changes) {
    try {
      const setAside = saveRun(path, toSave, run, isDamaged);
      if (setAside) log.degrade('memory', setAside);
    } catch (error) {
      log.degrade('memory', MemoryFault.from(error).message);
    }
  }
}

function toPastFlake({ test: { id, project, file, title }, race }: LoggedFlake): PastFlake {
  const name = `${project && `[${project}] `}${file} › ${title}`;
  return { id, name, cause: race ? `${race.step} races ${race.request}` : '' };
}

/** The history counts a locator once, however many causes it has. */
function toPastFinding(groups: [FindingGroup, ...FindingGroup[]]): PastFinding {
  const [{ id, finding, location }] = groups;
  const { outcome, selector, locator, action, reason, trail } = finding;
  return {
    id,
    outcome,
    class: finding.class,
    selector,
    locator: locator || action,
    place: `${location.file}:${location.line}`,
    reason,
    testIds: groups.flatMap(({ tests }) => tests.map((test) => test.id)),
    trail,
  };
}
