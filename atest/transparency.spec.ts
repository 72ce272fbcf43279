import { stripVTControlCharacters } from 'node:util';
import { API_PAGE, API_REPORTER, API_SUITE } from './cases/api-suite.js';
import { expect, test } from './harness/fixtures.js';

/** How often Playwright tried, and so the end of its call log, differs from run to run. */
const steady = (message) => stripVTControlCharacters(message).replace(/(Call log:\n[^\n]*)[\s\S]*/, '$1');

test('results, values, errors, steps and locations are those of plain Playwright', async ({ project, site }) => {
  test.slow();
  site.pages['/'] = API_PAGE;
  const run = async (from) => {
    project.configure({ timeout: 20_000, reporter: [['./seen.ts'], ['playwright-heal/reporter']] });
    project.write({ 'seen.ts': API_REPORTER, 'api.spec.ts': `import { test, expect } from '${from}';${API_SUITE}` });
    site.touches = [];
    await project.run();
    const tests = JSON.parse(project.read('seen.json'), (key, value) => (key === 'message' ? steady(value) : value));
    return { tests, touches: site.touched() };
  };
  const plain = await run('@playwright/test');
  expect(Object.values(plain.tests).filter(({ status }) => status === 'passed')).toHaveLength(10);
  expect(await run('playwright-heal'), 'while recording').toEqual(plain);
  expect(await run('playwright-heal'), 'with a warm memory').toEqual(plain);
  expect(project.summary().degraded).toEqual([]);
});

test('a test that uses no page launches no browser', async ({ project }) => {
  project.configure({ use: { launchOptions: { executablePath: project.path('no-such-browser') } } });
  project.spec("test('api', async ({ request }) => expect(await request.get('/api')).toBeOK());");
  expect(await project.run()).toMatchObject({ code: 0, tests: { api: { passed: true } } });
});

test('a debugger stops at each line of the test, at a healed one and at one that finds nothing', {
  tag: '@long',
}, async ({ project, site }) => {
  project.spec(`test('a', async ({ page, context: { debugger: stepper } }) => {
    await page.goto('/');
    const stops = [];
    stepper.on('pausedstatechanged', () => {
      const line = stepper.pausedDetails()?.location.line;
      if (line && stops.push(line) < 4) void stepper.next();
    });
    await stepper.requestPause();
    await page.locator('input').fill('Ada');
    await page.locator('#go').click();
    await expect(page.locator('input')).toHaveValue('Ada');
    void (async () => await page.locator('#none').click())().catch(() => {});
    await expect.poll(() => stops, { timeout: 15_000 }).toEqual([10, 11, 12, 13]);
    expect(test.info().timeout).toBe(0);
  });`);
  // `--debug` is these two and a window, which CI does not have.
  const options = { env: { PWDEBUG: 'console' }, args: ['--timeout=0'] };
  project.configure({ use: { headless: true } });
  site.pages['/'] = '<input><button id="go">Go</button>';
  expect((await project.run(options)).tests.a).toMatchObject({ passed: true, errors: [], healed: [] });
  site.pages['/'] = '<input><button id="on">Go</button>';
  expect((await project.run(options)).tests.a).toMatchObject({
    passed: true,
    errors: [],
    healed: [expect.any(String)],
  });
});

test('on a Playwright whose private API has moved, it warns once and steps aside', async ({ project, site }) => {
  site.pages['/'] = '<input id="firstName">';
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`test.beforeEach(({}, info) => { delete info._startWallTime; });
    for (const id of ['first_name', 'first-name', 'firstName']) test(id, async ({ page }) => {
      await page.goto('/');
      await page.locator('#' + id).fill('Ada');
    });`);
  const { tests, output } = await project.run();
  expect(Object.values(tests).map(({ passed }) => passed)).toEqual([false, false, true]);
  expect(output.match(/has no TestInfo._startTime, so nothing is healed/g)).toHaveLength(1);
});
