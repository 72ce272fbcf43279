import type { Arrival } from './experiment.js';
import type { Finding } from './finding.js';
import type { SourceLocation } from './link.js';
import type { BaselineEntry, RecordEntry, SkeletonEntry } from './memory-entry.js';
import type { AnswerOrder, ShownRace, StepTimes } from './step-times.js';
import type { Guesses } from './trial.js';

/** What a worker tells the reporter about one test. */
export type WorkerEvent =
  /** Begins each batch. `testKey` names the test in its records; older versions sent none. */
  | { type: 'settings'; settings: SharedSettings; testKey?: string }
  | { type: 'finding'; finding: Finding; ticket?: string }
  /** The rest of the finding with that ticket. It is sent at the end of the test, when all typed values are known. */
  | { type: 'finding-details'; ticket: string; details: FindingDetails }
  /** New or changed records. They are kept only if the test passes. */
  | { type: 'records'; records: RecordEntry[]; skeletons?: SkeletonEntry[] }
  /** A new or changed baseline. It is kept only if the test passes. */
  | { type: 'baseline'; baseline: BaselineEntry }
  /** The distinct locators that worked as they are written. */
  | { type: 'uses'; uses: Use[] }
  /**
   * Only from an attempt that has failed, a retry, or a run of `repair`. `order` is that of the green runs, `race` is
   * set if they show one to be the cause of the failure, and `arrivals` has the steps that `repair` held back.
   */
  | {
      type: 'times';
      times: StepTimes;
      order?: AnswerOrder | undefined;
      race?: ShownRace | undefined;
      arrivals?: Record<string, Arrival[]> | undefined;
    }
  /** Only in a run of `repair`. */
  | { type: 'guesses'; guesses: Guesses }
  | { type: 'degraded'; part: string; reason: string }
  | { type: 'model-call'; call: ModelCall };

export type FindingDetails = Pick<
  Finding,
  'replacement' | 'effect' | 'comparison' | 'picture' | 'savedCase' | 'remember' | 'pending'
>;

/** Sent before a test's other events, since a reporter under `merge-reports` sees no options. */
export interface SharedSettings {
  mode: 'on' | 'observe';
  /** `auto` writes too. It tells a merge that nobody has asked for that. */
  memory: 'auto' | 'read-write' | 'read-only';
  reportDir: string;
  memoryFile: string;
}

export interface Use {
  selector: string;
  page: string;
  /** The steps that used it, and the innermost frames of every call that built it, with their callers. */
  sites: SourceLocation[];
}

export interface ModelCall {
  role: 'locator' | 'triage' | 'vision' | 'root-cause';
  model: string;
  inputTokens: number;
  outputTokens: number;
  ms: number;
  /** In the currency of the configured price. */
  cost?: number;
}

/** Events travel as attachments. The underscore hides them in the terminal, and they survive blob merging. */
export const EVENT_ATTACHMENT = '_heal-events';
export const EVENT_VERSION = 1;

/** The JSON body of one attachment. A test may have several. */
export interface EventBatch {
  version: number;
  events: WorkerEvent[];
}
