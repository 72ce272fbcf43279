export * from '@playwright/test';
export type { HealOptions } from './config/schema.js';
export { test, test as default } from './fixtures/test.js';
export { withoutHealing } from './worker/without-healing.js';
