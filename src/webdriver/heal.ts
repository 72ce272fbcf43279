import type { WebDriver } from 'selenium-webdriver';
import { explainUnknown } from '../config/explain-unknown.js';
import { variableOf } from '../config/resolve-settings.js';
import { type HealOptions, OPTIONS, type Settings } from '../config/schema.js';
import { RUN_VARIABLE } from '../events/test-report.js';
import { intercept } from './intercept.js';
import { theWorker } from './running-test.js';
import { warnOnce } from './warn-once.js';

/** The commands have to find these too, and cannot see a test's code. */
const PATHS = ['reportDir', 'memoryFile'] as const;

/** The options that `heal` takes. */
export type SeleniumHealOptions = Omit<HealOptions, (typeof PATHS)[number]>;

const healed = new WeakSet<object>();

/** Makes a Selenium driver heal its stale locators, and gives it back. Its elements and waits are covered too. */
export function heal<Driver extends { execute: unknown; wait: unknown }>(
  driver: Driver,
  options?: SeleniumHealOptions,
): Driver {
  if (typeof driver?.execute !== 'function' || typeof driver.wait !== 'function')
    throw new TypeError('playwright-heal: heal() takes a driver of selenium-webdriver, as from new Builder().build().');
  const settings = theWorker().settingsFor(options);
  const path = PATHS.find((name) => name in (options ?? {}));
  if (path)
    throw new TypeError(
      `playwright-heal: heal() cannot take ${path}, since the commands would not find it. Set ${variableOf(path)} in .env.`,
    );
  for (const name of Object.keys(options ?? {})) if (!(name in OPTIONS)) void explainUnknown(name).then(warnOnce);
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
