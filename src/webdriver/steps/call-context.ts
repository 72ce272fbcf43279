import type { TestContext } from '../../engine/step.js';
import type { CallStack } from '../call-site.js';
import type { StepDriver } from '../driver/step-driver.js';
import type { Queue } from '../queue.js';
import type { RunningTest } from '../running-test.js';

/** Where one call of the test's is made. */
export interface CallContext {
  running: RunningTest;
  test: TestContext;
  driver: StepDriver;
  /** Rule "once only": a step may take several commands, and what the test started after it must not overtake it. */
  steps: Queue;
  stack: CallStack;
  /** Where its locator was given, if that was in an earlier call. */
  definition?: { method: string; stack: CallStack } | undefined;
}
