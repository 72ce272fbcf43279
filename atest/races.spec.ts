import { expect, test } from './harness/fixtures.js';
import { addedLines, byName, release, repair, shows } from './harness/repair.js';

const LOAD = `await ${byName('Load')}.click();`;
const SLEEP = 'await page.waitForTimeout(600);';
const loading = (code, before = '') => `${before}<button onclick="${code}">Load</button><ul id="list"></ul>`;
const LIST = "fetch('/data/boats').then(() => { list.innerHTML = '<li>Alba<li>Brisa'; })";
const COUNT = "expect(await page.locator('li').count()).toBe(2);";
const unchanged = (html, ...steps) => [html, html, ...steps];

/** Answers `/data/<name>` after the time that `latencyOf` gives. */
function serveData(site, latencyOf = () => 0) {
  for (const name of ['boats', 'tides', 'berth'])
    site.pages[`/data/${name}`] = (_, response) => setTimeout(() => response.end('{}'), latencyOf(name));
}

test('a test that fails and then passes is told the step that ran ahead', async ({ project, site, page }) => {
  const latencies = [1500, 0];
  serveData(site, () => latencies.shift());
  const waits = 'await page.waitForTimeout(test.info().retry * 1500);';
  await release({ project, site }, { boats: unchanged(loading(LIST), LOAD, waits, COUNT) }, { isCold: true });
  const { output } = await project.run({ args: ['--retries=1'] });

  const sentence = /locator\('li'\)\.count\(\) was read (\d+ ms )?before GET \/data\/boats answered; on green runs/;
  expect(output).toMatch(sentence);
  expect(project.summary().flaky).toMatchObject([{ passed: true, race: { location: { file: 'a.spec.ts', line: 6 } } }]);
  await page.goto(`file://${project.path('heal-report/index.html')}`);
  await expect(page.getByRole('article')).toHaveText(sentence);
});

test('repair --flaky mends races, leaves sound tests, and tells a bug', { tag: '@long' }, async ({ project, site }) => {
  serveData(site);
  const reads = "expect(await page.locator('#out').textContent()).toBe('Moored');";
  const saves = "fetch('/data/berth', { method: 'PUT' }).then(() => { sessionStorage.berth = 'Moored'; })";
  const cases = {
    routed: unchanged(
      loading(`fetch('/data/tides'); ${LIST}`),
      "await page.route('**/data/boats', (route) => route.fulfill({ json: {} }));",
      LOAD,
      SLEEP,
      "await page.locator('li').count().then((count) => expect(count).toBe(2));",
    ),
    paused: unchanged(
      loading("fetch('/data/boats').then(() => { out.textContent = 'Moored'; })"),
      'await page.clock.install();',
      'await page.clock.pauseAt(Date.now() + 60_000);',
      LOAD,
      SLEEP,
      reads,
    ),
    reloaded: unchanged(
      loading(
        `fetch('/data/tides'); ${saves}`,
        '<script>onload = () => { out.textContent = sessionStorage.berth; }</script>',
      ),
      LOAD,
      SLEEP,
      'await page.reload();',
      shows('Moored'),
    ),
    chained: unchanged(
      loading(`fetch('/data/tides').then(() => fetch('/data/berth')).then(() => ${LIST})`),
      LOAD,
      "await expect(page.locator('li')).toHaveCount(2);",
      COUNT,
    ),
    impatient: unchanged(
      loading(
        "fetch('/data/boats', { signal: AbortSignal.timeout(1200) }).then(() => { out.textContent = 'Moored'; }, () => {})",
      ),
      LOAD,
      shows('Moored'),
    ),
  };
  await release({ project, site }, cases, { isCold: true, config: { workers: 2, expect: { timeout: 4000 }, use: {} } });
  const { code, edits, left, notJudged } = await repair(project, ['--yes', '--flaky']);

  expect(addedLines(project)).toEqual([
    "await expect(page.locator('li').first()).toBeVisible();",
    shows('Moored'),
    "const berthResponse = page.waitForResponse('**/data/berth');",
    'await berthResponse;',
  ]);
  expect(project.read('a.spec.ts')).not.toContain(SLEEP);
  expect(edits.map(({ review }) => review)).toContain(
    "locator('li').count() does not wait for GET /data/boats, and the test fails if that answers late.",
  );
  expect([code, left.map(({ title, verdict }) => `${title}: ${verdict}`), notJudged]).toEqual([
    1,
    ['impatient: bug'],
    [],
  ]);
});

test('repair mends a test on a slower or a quicker server, but not one whose app has lost its guard', {
  tag: '@long',
}, async ({ project, site }) => {
  let latencies = { boats: 0, tides: 1500, berth: 1000 };
  serveData(site, (name) => latencies[name]);
  const guarded = (guard) =>
    loading(
      `${guard}; fetch('/data/berth').then(() => { window.isFree = true; moor.disabled = false; })`,
      `<button id="moor" onclick="out.textContent = window.isFree ? 'Moored' : 'Taken'">Moor</button>`,
    );
  const cases = {
    slower: unchanged(loading(LIST), LOAD, SLEEP, COUNT),
    quicker: unchanged(loading("fetch('/data/tides')"), LOAD, SLEEP, "await page.waitForResponse('**/tides');"),
    guard: [guarded('moor.disabled = true'), guarded(''), LOAD, `await ${byName('Moor')}.click();`, shows('Moored')],
  };
  await release({ project, site }, cases, { config: { workers: 2, expect: { timeout: 3000 } } });
  latencies = { boats: 1500, tides: 0, berth: 1000 };
  const { tests } = await project.run();
  expect(tests.slower.diagnoses).toEqual([expect.stringMatching(/^timing: .*count\(\) was read \d+ ms before GET/)]);
  expect(project.summary().flaky.map(({ test }) => test.title)).toEqual(['slower', 'quicker']);
  const { left } = await repair(project, ['--yes']);

  expect(addedLines(project)).toEqual([
    "await expect(page.locator('li')).toHaveCount(2);",
    "const tidesResponse = page.waitForResponse('**/tides');",
    'await tidesResponse;',
  ]);
  expect(left.map(({ title }) => title)).toEqual(['guard']);
});

test('under Selenium a race is explained, and --flaky is refused', { tag: '@long' }, async ({ selenium, site }) => {
  const latencies = [2500, 0];
  serveData(site, () => latencies.shift());
  site.pages['/'] = loading(LIST, '<ul><li>Old</ul>');
  selenium.suite(`it('counts', async function () {
    this.retries(1);
    await open('/');
    await driver.findElement(By.css('button')).click();
    await driver.sleep(1000);
    assert.equal((await driver.findElements(By.css('li'))).length, 3);
  });`);
  const { stderr } = await selenium.run({ env: { BIDI: '1' } });
  expect(stderr).toMatch(/By\.css\('li'\).* was read (\d+ ms )?before GET \/data\/boats answered/);
  const refused = await selenium.cli(['repair', '--flaky']);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('--flaky needs Playwright')]);
});
