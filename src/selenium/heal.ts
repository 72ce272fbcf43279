import type { WebDriver } from 'selenium-webdriver';
import type { Settings } from '../config/schema.js';
import { RUN_VARIABLE } from '../events/test-report.js';
import { checkOptions, type WebDriverOptions } from '../webdriver/check-options.js';
import { theWorker } from '../webdriver/running-test.js';
import { warnOnce } from '../webdriver/warn-once.js';
import { intercept } from './intercept.js';

const healed = new WeakSet<object>();

/** Makes a Selenium driver heal its stale locators, and gives it back. Its elements and waits are covered too. */
export function heal<Driver extends { execute: unknown; wait: unknown }>(
  driver: Driver,
  options?: WebDriverOptions,
): Driver {
  if (typeof driver?.execute !== 'function' || typeof driver.wait !== 'function')
    throw new TypeError('playwright-heal: heal() takes a driver of selenium-webdriver, as from new Builder().build().');
  const settings = theWorker().settingsFor(options);
  checkOptions('heal', options ?? {});
  if (settings.mode !== 'off') cover(driver as unknown as WebDriver, settings);
  return driver;
}

function cover(driver: WebDriver, settings: Settings): void {
  if (healed.has(driver)) return;
  healed.add(driver);
  intercept(driver, settings, noticeNoTest);
  // What `build()` returns can be used at once, and resolves to a second driver for the same session.
  (driver as Partial<PromiseLike<WebDriver>>).then?.(
    (built) => cover(built, settings),
    () => {},
  );
}

/** Within a run, a step outside any test is a global set-up's, or that of a test which has timed out. */
function noticeNoTest(): void {
  if (!process.env[RUN_VARIABLE])
    warnOnce(
      'no test is running, so nothing is healed. Run Mocha with --require playwright-heal/mocha, or call startTest.',
    );
}
