import type { Finding } from '../events/finding.js';
import type { ModelCall } from '../events/worker-event.js';
import type { Past } from '../memory/read-past.js';
import type { FixPlan, TestRef } from '../patch/fix-plan.js';
import type { Summary, Suspect } from './summary.js';

export const LOG_VERSION = 1;

/** One line of events.jsonl. Everything else in the report folder is a function of these lines. */
export type LogEntry =
  | { type: 'run'; version: number; runId: string; startedAt: string; mode: 'on' | 'observe' }
  | Sighting
  | { type: 'degraded'; part: string; reason: string }
  | { type: 'model-call'; call: ModelCall }
  /** What git knows about one cause. */
  | { type: 'suspects'; cause: string; suspects: Suspect[]; note?: string }
  | { type: 'plan'; plan: FixPlan; patch: string }
  /** What the memory held before this run. */
  | ({ type: 'history' } & Past)
  | ({ type: 'end'; failedTests: TestRef[] } & Pick<
      Summary,
      'startedAt' | 'finishedAt' | 'status' | 'commit' | 'tests'
    >)
  | { type: 'verified'; fixIds: string[] };

/** One finding in one attempt of one test. */
export interface Sighting {
  type: 'finding';
  id: string;
  test: TestRef;
  retry: number;
  /** `expected-failure` is `test.fail` or a skip in mid-test. Only `passed` confirms anything. */
  attempt: 'passed' | 'expected-failure' | 'failed';
  finding: Finding;
}

export function entriesOf<Type extends LogEntry['type']>(
  log: LogEntry[],
  type: Type,
): Extract<LogEntry, { type: Type }>[] {
  return log.filter((entry): entry is Extract<LogEntry, { type: Type }> => entry.type === type);
}
