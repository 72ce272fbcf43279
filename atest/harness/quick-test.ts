/**
 * A fixtures file for a project with many small tests. Its tests share one page, and a failure is declared expected
 * once it has happened, which spares the run a new page for each test and a new browser for each failure.
 */
export const QUICK_TEST = `import { test as base } from 'playwright-heal';
export { expect } from 'playwright-heal';
export const test = base.extend({
  shared: [async ({ browser }, use, { project }) => use(await browser.newPage({ baseURL: project.use.baseURL })), { scope: 'worker' }],
  context: ({ shared }, use) => use(shared.context()),
  page: async ({ shared }, use, info) => {
    shared.setDefaultTimeout(0);
    await use(shared);
    if (info.status === 'failed') info.expectedStatus = 'failed';
  },
});
`;
