export { withHeal } from './wdio/with-heal.js';
export type { WebDriverOptions as WdioHealOptions } from './webdriver/check-options.js';
export { withoutHealing } from './worker/without-healing.js';
