import type { TestContext } from '../../engine/step.js';
import type { CallStack } from '../call-site.js';
import { SeleniumDriver } from '../driver/selenium-driver.js';
import type { Session } from '../driver/session.js';
import type { RunningTest } from '../running-test.js';

/** Where one call of the test's is made. */
export interface Scene {
  running: RunningTest;
  test: TestContext;
  session: Session;
  driver: SeleniumDriver;
  stack: CallStack;
}

export function sceneOf(running: RunningTest, session: Session, stack: CallStack): Scene {
  const { context: test } = running.attemptWith(session);
  const onBroken = (error: unknown): void => test.degraded('page probe', error);
  const driver = running.drivers.get(session) ?? new SeleniumDriver(session, () => running.hasEnded, onBroken);
  running.drivers.set(session, driver);
  session.tell = (event) => test.timeline.note(event);
  return { running, test, session, driver, stack };
}
