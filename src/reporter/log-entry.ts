import type { AppEdit, Finding } from '../events/finding.js';
import type { ShownRace } from '../events/step-times.js';
import type { ModelCall } from '../events/worker-event.js';
import type { Past } from '../memory/read-past.js';
import { type Change, EMPTY_PLAN, type FixPlan, type TestRef } from '../patch/fix-plan.js';
import type { Summary, Suspect } from './summary.js';

export const LOG_VERSION = 1;

/** One line of events.jsonl. Everything else in the report folder is a function of these lines. */
export type LogEntry =
  | { type: 'run'; version: number; runId: string; startedAt: string; mode: 'on' | 'observe' }
  | LoggedFinding
  | LoggedFlake
  | LoggedRepair
  | { type: 'degraded'; part: string; reason: string }
  | { type: 'model-call'; call: ModelCall }
  /** What git knows about one cause. */
  | { type: 'suspects'; cause: string; suspects: Suspect[]; note?: string }
  /** `folder` is what the patch puts before the plan's paths. Older logs have none. */
  | { type: 'plan'; plan: FixPlan; patch: string; folder?: string | undefined }
  /** All the run's heals that `forget` has dropped so far. A plan without them follows. */
  | { type: 'forgotten'; findingIds: string[] }
  /** What the memory held before this run. */
  | ({ type: 'history' } & Past)
  | ({ type: 'end'; failedTests: TestRef[] } & Pick<
      Summary,
      'startedAt' | 'finishedAt' | 'status' | 'incomplete' | 'commit' | 'tests'
    >)
  | { type: 'verified'; fixIds: string[] };

/** One finding in one attempt of one test. */
export interface LoggedFinding {
  type: 'finding';
  id: string;
  test: TestRef;
  retry: number;
  /** `expected-failure` is `test.fail` or a skip in mid-test. Only `passed` confirms anything. */
  attempt: 'passed' | 'expected-failure' | 'failed';
  finding: Finding;
}

/** A test that has failed by a race, or has failed and then passed. Of several for one test, the last holds. */
export interface LoggedFlake {
  type: 'flake';
  test: TestRef;
  hasPassed: boolean;
  race?: ShownRace | undefined;
  reason: string;
}

/**
 * Why `repair` has left a test failing. `bug`: the app shows a fault. `changed`: it was changed on purpose, and no edit
 * was written. `blocked`: another test's failure kept this one from running.
 */
export type LeftVerdict = 'bug' | 'changed' | 'blocked' | 'unknown';

/** What came of a `repair` since the run. Only the HTML report shows it. */
export interface LoggedRepair {
  type: 'repair';
  at: string;
  summary: string;
  edits: (Pick<Change, 'id' | 'file' | 'line' | 'hunk'> & {
    kind: 'locator' | 'step' | 'wait' | 'timeout' | 'expected-value';
    written: boolean;
    /** Why a person should look at it, and whether it is proven. */
    review: string | null;
    proof: string;
    appEdit: AppEdit | null;
    tests: Omit<TestRef, 'id'>[];
    finding: LoggedFinding | undefined;
  })[];
  left: (Omit<TestRef, 'id'> & {
    verdict: LeftVerdict;
    reason: string;
    finding: LoggedFinding | undefined;
  })[];
}

export const flakesIn = (log: LogEntry[]): LoggedFlake[] => [
  ...new Map(entriesOf(log, 'flake').map((flake) => [flake.test.id, flake])).values(),
];

export function entriesOf<Type extends LogEntry['type']>(
  log: LogEntry[],
  type: Type,
): Extract<LogEntry, { type: Type }>[] {
  return log.filter((entry): entry is Extract<LogEntry, { type: Type }> => entry.type === type);
}

/** The run's latest plan, with the fixes that were verified since marked so. */
export function planOf(log: LogEntry[]): FixPlan {
  const plan = entriesOf(log, 'plan').at(-1)?.plan;
  if (!plan) return EMPTY_PLAN;
  const verified = new Set(entriesOf(log, 'verified').flatMap(({ fixIds }) => fixIds));
  const mark = <Kind extends Change>(change: Kind): Kind =>
    verified.has(change.id) ? { ...change, state: 'verified' } : change;
  return { ...plan, fixes: plan.fixes.map(mark), carried: plan.carried?.map(mark) };
}

export const patchOf = (log: LogEntry[]): string => entriesOf(log, 'plan').at(-1)?.patch ?? '';

export const forgottenIn = (log: LogEntry[]): string[] => entriesOf(log, 'forgotten').at(-1)?.findingIds ?? [];

/** The plan as it was before any heal was forgotten. */
export function wholePlanOf(log: LogEntry[]): FixPlan {
  const first = log.findIndex(({ type }) => type === 'forgotten');
  return planOf(first < 0 ? log : log.slice(0, first));
}
