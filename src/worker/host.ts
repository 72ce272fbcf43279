import type { TestClock } from '../engine/step.js';
import type { Diagnosis } from '../events/finding.js';
import type { Dialect } from '../selector/locator.js';
import type { StackFrame } from './stack.js';

/** What a framework and its test runner supply for one attempt of a test. */
export interface Host {
  /** The same in every run. */
  id: string;
  /** The test's file and titles, which name its records. */
  titlePath: string[];
  project: string;
  dialect: Dialect;
  testIdAttributes: string[];
  clock: TestClock;
  isDebugged: boolean;
  /** An earlier attempt of this test has failed. */
  isRetry: boolean;
  /** The shorter of the usual timeouts of an assertion and an action, in a framework that has them. */
  timeoutMs?: number;
  /** Other projects wait for this test's, so their tests always know what it has typed. */
  isSetUp?: boolean;
  /** Whether a frame is neither ours nor the framework's. */
  isUsers(frame: StackFrame): boolean;
  /** Takes a batch of events, as JSON, to the reporter. */
  send(batch: string): void;
  /** Takes back the heal that was announced at this place. */
  retract?(location: StackFrame | undefined): void;
  /** Shows a finding in the runner's own report. */
  announce?(outcome: Diagnosis['outcome'], description: string, location: StackFrame | undefined): Promise<void>;
}
