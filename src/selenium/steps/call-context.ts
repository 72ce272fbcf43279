import type { Settings } from '../../config/schema.js';
import type { TestContext } from '../../engine/step.js';
import { SELENIUM } from '../../selector/selenium/dialect.js';
import type { CallStack } from '../../webdriver/call-site.js';
import type { RunningTest } from '../../webdriver/running-test.js';
import type { CallContext } from '../../webdriver/steps/call-context.js';
import { SeleniumDriver } from '../driver/selenium-driver.js';
import type { SeleniumSession } from '../driver/selenium-session.js';

export interface SeleniumCallContext extends CallContext {
  session: SeleniumSession;
  driver: SeleniumDriver;
}

export const contextOf = (running: RunningTest, settings: Settings): TestContext =>
  running.contextWith(settings, SELENIUM);

export function callContextOf(
  running: RunningTest,
  settings: Settings,
  session: SeleniumSession,
  stack: CallStack,
): SeleniumCallContext {
  const test = contextOf(running, settings);
  const driver = running.driverFor(session, (host) => new SeleniumDriver(session, host));
  session.tell = (event) => test.timeline.note(event);
  return { running, test, session, driver, steps: session.steps, stack };
}
