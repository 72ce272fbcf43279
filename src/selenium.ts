export { heal } from './selenium/heal.js';
export { type StartedTest, startTest } from './selenium/start-test.js';
export type { WebDriverOptions as SeleniumHealOptions } from './webdriver/check-options.js';
export { withoutHealing } from './worker/without-healing.js';
