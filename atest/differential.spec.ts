import { randomPrograms } from './cases/random-programs.js';
import { expect, test } from './harness/fixtures.js';

// ATEST_SEED and ATEST_PROGRAMS search further than a run of the suite has time for.
const { pages, spec } = randomPrograms(Number(process.env.ATEST_SEED ?? 1), Number(process.env.ATEST_PROGRAMS ?? 4));

test('random programs give the same events, results and errors as in plain Playwright', { tag: '@long' }, async ({
  project,
  site,
}) => {
  test.setTimeout(120_000 + Object.keys(pages).length * 60_000);
  site.pages = pages;
  project.configure({ timeout: 60_000 });
  const run = async (from, tag = '') => {
    const isPlain = from === '@playwright/test' || tag !== '';
    const tagged = spec.replaceAll("', async ({ page }) =>", `', { tag: [${tag}] }, async ({ page }) =>`);
    project.write({ 'random.spec.ts': `import { test, expect } from '${from}';${tagged}` });
    const { tests, output } = await project.run({ env: isPlain ? { PLAIN: '1' } : {} });
    expect(Object.values(tests).filter(({ passed }) => !passed).length, output).toBe(0);
    return Object.values(tests).map(({ healed, warnings, attempt }) => ({
      notes: [...healed, ...warnings],
      said: JSON.parse(attempt.annotations.find(({ type }) => type === 'said').description),
    }));
  };
  const plain = await run('@playwright/test');
  expect(plain.length).toBeGreaterThan(Object.keys(pages).length);
  expect.soft(await run('playwright-heal'), 'while recording').toEqual(plain);
  expect.soft(await run('playwright-heal'), 'with a warm memory').toEqual(plain);
  expect.soft(project.summary().degraded).toEqual([]);
  expect.soft(await run('playwright-heal', "'@no-heal'"), 'under @no-heal').toEqual(plain);
});
