import type { Settings } from '../config/schema.js';
import type { Driver } from '../driver/driver.js';
import type { Act } from '../driver/look.js';
import type { SentRequest } from '../driver/outline.js';
import type { Diagnosis } from '../events/finding.js';
import type { MemoryReader, RecordKey } from '../events/memory-entry.js';
import type { AppHistory, Guesses, Trial } from '../events/trial.js';
import type { MatchSettings, Purpose } from '../match/question.js';
import type { Advisor } from './advisor.js';
import type { Agent } from './agent.js';
import type { AppBreaker } from './app-breaker.js';
import type { Detector } from './detector.js';
import type { Ticket } from './dispatch-queue.js';
import type { EarlyHeals } from './early-heals.js';
import type { EffectCheck } from './effect-check.js';
import type { Entries } from './entries.js';
import type { KnownHeals } from './known-heals.js';
import type { LeftAlone } from './left-alone.js';
import type { TypedValues } from './privacy/typed-values.js';
import type { Records } from './records.js';
import type { StepLog } from './step-log.js';
import type { TestBaseline } from './test-baseline.js';
import type { Timeline } from './timeline.js';
import type { Tries } from './tries.js';

/** One call of the test's, as the engine sees it. */
export interface Step {
  /** Such as `click`, `goto` or `to.have.text`. */
  action: string;
  /** Empty for a step about the page as a whole. */
  selector: string;
  /**
   * `act` changes the page, so it is held back until its element is there, and dispatched once. `read` waits and
   * changes nothing, so it can be started and left. `absence` may rightly find nothing, and is never healed into
   * finding something.
   */
  mode: 'act' | 'read' | 'absence' | 'navigate';
  purpose: Purpose;
  /** It takes all the matches. */
  list: boolean;
  /** It fails on more than one match. */
  strict: boolean;
  /** Of several matches it takes the first, as its framework always does. */
  takesFirst?: boolean;
  /** In milliseconds; 0 for none. */
  timeout: number;
  /** It asks the page once, and waits for nothing. */
  queriesOnce?: boolean;
  /** It waits until a click would reach its element. */
  waitsForReach?: boolean;
  /** For a check for absence: a hidden element counts as present too. */
  countsHidden?: boolean;
  /** For a navigation: the address that the test gave, which may be relative. */
  url?: string;
  act?: Act;
  /** It clicks a point of its own choice, and not the middle. */
  isAimed?: boolean;
  /** What it enters into a field. */
  value?: string;
  /** The one option that it selects, by its label or value. */
  option?: string;
  /** The state that it puts a checkbox in. */
  checked?: boolean;
  /** What a text assertion wants, unless that is a pattern. */
  expected?: { texts: string[]; whole: boolean };
  /** The same, if it is one pattern. */
  pattern?: RegExp;
  /** Runs the call as Playwright would, with another selector or, if given, another timeout. */
  perform(selector: string, timeout: number | undefined): Promise<Outcome>;
  /** Whether it finds the element with this fingerprint. Only for a framework whose search has read that already. */
  findsUnchanged?(fingerprint: string): boolean;
  /** Tells steps that were started with it whether it is about to be dispatched, or has to wait for its element. */
  ticket: Omit<Ticket, 'release' | 'dispatch'>;
  /** Calls the test's own handlers for overlays, as the step would before a look, and gives them this long (0: no limit). */
  runHandlers?(timeout: number): Promise<void>;
  /** Whether a call that was left waiting has gone through by itself. */
  isDone(): boolean;
  /** For a `read`: tries it once, without showing in the test's report. */
  rehearse(selector: string): Promise<Outcome>;
  /** What the test's source says about the call. Reading it takes a parser, so only a step in trouble asks. */
  callSite(): Promise<CallSite>;
}

export interface CallSite {
  /** The test deals with a failure of this call itself (the rule "swallowed failure"). */
  handled: boolean;
  /** The test repeats the call after a failure, in `toPass` or a loop, and fails only if none passes. */
  retried: boolean;
  /** The timeout is written on an assertion or a wait, so it is a requirement. */
  timeoutIsRequired: boolean;
}

/** `finish` gives the call's result to the test, or throws Playwright's own error at it. */
export type Outcome = { finish(): unknown } & ({ ok: true } | ({ ok: false } & Failure));

export interface Failure {
  /**
   * `stalled`: the step is still waiting, and the test is about to run out of time. `taken-back`: it was not dispatched,
   * since an earlier heal has not held.
   */
  type: 'timeout' | 'stalled' | 'taken-back' | 'ambiguous' | 'wrong-element' | 'network' | 'other';
  /** The first line of Playwright's message. */
  message: string;
  /** It may have had its effect, so it must not be dispatched again (the rule "once only"). */
  mayHaveActed: boolean;
  /** Its selector had no match. */
  foundNothing?: boolean;
  /** What an assertion found. */
  received?: unknown;
  /** The outcome of the assertion, had it passed. */
  accept?(): Outcome;
  /** For a wait for a request: its outcome, had it been waiting for the first of those so far that passes a test. */
  acceptRequest?(isIt: (request: SentRequest) => boolean): Outcome | undefined;
}

export const STALLED: Failure = {
  type: 'stalled',
  message: 'The step was still waiting when the test ran out of time.',
  mayHaveActed: false,
};

/** The outcome of an action that `repair` has found needless, and not dispatched. */
export const LEFT_OUT: Outcome = { ok: true, finish: () => undefined };

/** A step, where and in which test it runs. */
export interface StepContext {
  step: Step;
  key: RecordKey;
  driver: Driver;
  test: TestContext;
}

export interface StepListener {
  /** The step passed with its selector as written. */
  worked(): void;
  found(diagnosis: Diagnosis): void;
  /** An error that points at the step. */
  toError(message: string): Error;
}

/** What the steps of one test share. */
export interface TestContext {
  settings: Settings;
  matchSettings: MatchSettings;
  /** In the order in which they are asked. */
  detectors: readonly Detector[];
  memoryReader: MemoryReader;
  records: Records;
  heals: KnownHeals;
  earlyHeals: EarlyHeals;
  timeline: Timeline;
  steps: StepLog;
  baseline: TestBaseline;
  effects: EffectCheck;
  typed: TypedValues;
  entries: Entries;
  leftAlone: LeftAlone;
  breaker: AppBreaker;
  clock: TestClock;
  /** Someone is stepping through the test. */
  isDebugged: boolean;
  /** The selectors that have found something in this test, as written. */
  seen: Set<string>;
  /** The words of the layers that remedies have closed. */
  closedLayers: Set<string>;
  /** Only in a run of `repair`. */
  trial?: TestTrial;
  /** Whether the test may have one more heal. */
  mayHeal(key: RecordKey): boolean;
  mayTakeScreenshot(): boolean;
  /** A model for one step, if one is set. */
  advisor(): Promise<Advisor | undefined>;
  /** Rule "own failure": says that something of ours broke. */
  degraded(part: string, error: unknown): void;
}

/** What `repair` wants of one test. */
export interface TestTrial extends Omit<Trial, 'failing' | 'skipped' | 'agent'> {
  /** It is known to fail as it is written: from an earlier run, or since one of its steps has been healed. */
  isFailing(): boolean;
  skipped: string[];
  tell(guesses: Guesses): void;
  tries: Tries;
  history(): Promise<AppHistory>;
  /** Only if a coding agent has started the run. */
  agent: (() => Promise<Agent>) | undefined;
}

/** The time limit of the running test, hook or fixture. */
export interface TestClock {
  /** `Infinity` when there is no limit. */
  left(): number;
  /** Moves the limit; a negative amount takes time back. */
  extend(ms: number): void;
}

/** The result of some work of ours, or `undefined` if it broke. */
export const safely = <Value>(test: TestContext, part: string, work: Promise<Value>): Promise<Value | undefined> =>
  work.catch((error: unknown) => void test.degraded(part, error));
