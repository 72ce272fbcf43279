export { heal, type SeleniumHealOptions } from './webdriver/heal.js';
export { type StartedTest, startTest } from './webdriver/start-test.js';
export { withoutHealing } from './worker/without-healing.js';
