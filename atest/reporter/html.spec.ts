import { mkdirSync, writeFileSync } from 'node:fs';
import { heal, refusal } from '../../test/reporter/samples.js';
import { expect, test } from '../harness/fixtures.js';
import { sideOf, urlOf, violations } from '../harness/report-page.js';

/** Builds the report from a log with these findings, each in a test of its own. */
async function reportOf(project, findings, status = 'passed') {
  const time = '2030-01-01T00:00:00.000Z';
  const log = [
    { type: 'run', version: 1, runId: 'r', startedAt: time, mode: 'on' },
    ...findings.map(({ finding }, index) => ({
      type: 'finding',
      id: `f${index}`,
      test: { id: `t${index}`, title: `test ${index}.`, file: 'a.spec.ts', line: index + 1, project: '' },
      retry: 0,
      attempt: finding.outcome === 'refused' ? 'failed' : 'passed',
      finding,
    })),
    {
      type: 'end',
      status,
      commit: null,
      failedTests: [],
      tests: { total: 1, passed: 1, healed: 0, failed: 0 },
    },
  ];
  mkdirSync(project.path('heal-report'), { recursive: true });
  writeFileSync(project.path('heal-report/events.jsonl'), log.map((entry) => JSON.stringify(entry)).join('\n'));
  expect((await project.cli(['report', '--report-dir', 'heal-report'])).code).toBe(0);
  return urlOf(project);
}

const CART = `<h1>Your cart</h1>
  <p><input name="code" placeholder="«Coupon¦Discount» code"> <button id="«apply¦redeem»">Apply</button></p>
  <p><label>Recipient <input id="to"></label> <button id="look">«Search¦Browse»</button></p>
  <p>Monstera «<button id="remove">Remove</button>¦»</p>`;

const SUITE = `const apply = (page) => page.locator('#apply');
test.beforeEach(({ page }) => page.goto('/'));
test('redeems', async ({ page }) => {
  await page.locator('#to').fill('Kestrel Moreau');
  await page.getByPlaceholder('Coupon code').focus();
  await apply(page).click();
});
test('counts', async ({ page }) => {
  await apply(page).click();
  expect(process.env.COUNT ?? '1').toBe('1');
});
test('searches', ({ page }) => page.getByRole('button', { name: 'Search' }).click());
test('removes', ({ page }) => page.locator('#remove').click());`;

test('a reviewer can judge a run that mixes heals, a proposal, a refusal and a plain failure', async ({
  page,
  project,
  site,
  context,
}) => {
  project.configure({ use: { actionTimeout: 1500 } });
  project.spec(SUITE);
  project.commit();
  site.pages['/'] = sideOf(CART, 1);
  expect((await project.run()).code).toBe(0);
  site.pages['/'] = sideOf(CART, 2);
  await project.run({ env: { COUNT: '2' } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 390, height: 740 });
  await page.goto(urlOf(project));
  const cards = page.getByRole('article');
  const [refused, , proposed, shared, field] = [0, 1, 2, 3, 4].map((index) => cards.nth(index));

  await test.step("a phone's first screen names what still fails, and why", async () => {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('3 tests still fail');
    const failures = page.getByRole('navigation', { name: 'Failed tests' }).getByRole('listitem');
    await expect(failures).toHaveText([
      /^Refused removes.*The Remove button under "Your cart" is gone\.$/,
      /^No diagnosis counts.*It failed outside any step/,
      /^Proposal searches.*The Search button under "Your cart" now reads "Browse"\.$/,
    ]);
    await expect(failures.last()).toBeInViewport({ ratio: 1 });
    const verdicts = ['Refused', 'No diagnosis', 'Proposal', 'Healed'];
    await expect(page.locator('.tile')).toHaveText(['1 Refused', '1 No diagnosis', '1 Proposal', '2 Healed']);
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(verdicts);
    await expect(page.getByLabel('Verdict').locator('option')).toHaveText(['Verdict: any', ...verdicts]);
    await expect(cards.locator('.badge')).toHaveText([...verdicts, 'Healed']);
  });

  await test.step('each card shows the element before and after', async () => {
    await expect(shared).toContainText('Shared code, reached by 2 tests, 1 still failing');
    await expect(proposed.locator('ins')).toHaveText(['Browse']);
    await expect(field.locator('.subject')).toHaveText('Coupon code');
    await expect(field).toContainText('Grey boxes mask fields');
    await field.scrollIntoViewIfNeeded();
    const closeUp = field.getByRole('img');
    await expect.poll(() => closeUp.evaluate((image) => image.width / image.naturalWidth)).toBeGreaterThan(0.65);
    // The empty field is at the picture's left edge, and the filled one is below it.
    const { picture } = project.findings().find(({ finding }) => finding.action === 'focus').finding;
    expect(
      await areMasked(page, picture.closeUp, [
        [150, 90],
        [200, 127],
      ]),
    ).toEqual([false, true]);
    expect(await violations(page)).toEqual([]);
  });

  await test.step('the ticked edits are copied as a patch or as a command', async () => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const bar = page.getByRole('complementary');
    const controls = () =>
      bar.locator('button, input').evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    await proposed.evaluate((card) => card.scrollIntoView());
    const copied = async (what) => {
      await page.evaluate(() => navigator.clipboard.writeText(''));
      const before = await controls();
      await bar.getByRole('button', { name: `Copy ${what}` }).click();
      await expect(bar).toContainText('Copied.');
      expect(await controls()).toEqual(before);
      return (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();
    };
    const original = project.read('a.spec.ts');
    const result = () => [project.read('a.spec.ts'), project.git('checkout', 'a.spec.ts')][0];
    const applied = async (...flags) => {
      project.write({ 'ticked.patch': await copied('patch') });
      project.git('apply', ...flags, 'ticked.patch');
      return result();
    };
    expect(await copied('patch')).toBe(project.read('heal-report/heal.patch'));
    await field.getByRole('checkbox').uncheck();
    expect(await applied()).toBe(original.replace('#apply', '#redeem'));
    await proposed.getByRole('checkbox').check();
    const both = original.replace('#apply', '#redeem').replace("'Search'", "'Browse'");
    expect(await applied('--unidiff-zero')).toBe(both);
    await expect(bar).toContainText(/2 of 3 edits ticked.*git apply --unidiff-zero/);
    await project.cli([...(await copied('command')).split(' ').slice(3), '--yes']);
    expect(result()).toBe(both);

    const command = await copied('command');
    const leaveAndReturn = () => page.goto('about:blank').then(() => page.goBack());
    for (const comeBack of [() => page.reload(), leaveAndReturn]) {
      await comeBack();
      await expect(field.getByRole('checkbox')).not.toBeChecked();
      await expect(bar).toContainText('2 of 3 edits ticked');
      await proposed.evaluate((card) => card.scrollIntoView());
      expect(await copied('command')).toBe(command);
    }
    await proposed.getByRole('checkbox').uncheck();
  });

  await test.step('the bar never hides what has the focus', async () => {
    await page.getByLabel('Search').focus();
    const focusedBehindBar = () => {
      const [bar, focused] = [document.querySelector('aside'), document.activeElement];
      if (bar.contains(focused)) return undefined;
      return focused.getBoundingClientRect().bottom > bar.getBoundingClientRect().top + 1 ? [focused.outerHTML] : [];
    };
    let stops = 0;
    for (; ; stops++) {
      await page.keyboard.press('Tab');
      const hidden = await page.evaluate(focusedBehindBar);
      if (!hidden) break;
      expect(hidden).toEqual([]);
    }
    expect(stops).toBeGreaterThan(20);
  });

  await test.step('filters, links and the theme survive a reload, and the keys work from a filter', async () => {
    const [fix] = JSON.parse(project.read('heal-report/fixes.json')).fixes;
    await page.getByRole('button', { name: 'Dark theme' }).click();
    await page.keyboard.type(`/${fix.id}`);
    await page.getByLabel('Verdict').selectOption('Healed');
    await page.reload();
    await expect(cards).toContainText(['#redeem']);
    await expect(page.getByRole('status')).toContainText('1 of 5 cards');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await expect(cards).toHaveCount(5);
    expect(await violations(page)).toEqual([]);

    await page.getByLabel('Class').focus();
    for (const key of 'jjjjkx') await page.keyboard.press(key);
    await expect(proposed).toBeFocused();
    await expect(proposed.getByRole('checkbox')).toBeChecked();
    await page.keyboard.type('/nothing like it');
    await expect(page.getByRole('status')).toHaveText('No card matches.');
    await page.getByRole('link', { name: /^removes/ }).click();
    await expect(refused).toBeFocused();
    await field.getByRole('heading').getByRole('link').click();
    await page.reload();
    await expect(field).toBeFocused();
    await expect(field).toBeInViewport();
    await page.goto(`${urlOf(project)}#card=0badc0de`);
    await expect(page.getByRole('alert')).toContainText('This report has no card 0badc0de.');
    await expect(page.getByRole('alert')).toBeInViewport();
  });
  expect(new Set(requests.filter((url) => !url.startsWith('data:')))).toEqual(new Set([urlOf(project)]));
});

/** Whether these points of a picture have the grey of a mask. */
const areMasked = (page, { base64 }, points) =>
  page.evaluate(
    async ([base64, points]) => {
      const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${base64}` });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      return points.map(([x, y]) => Math.abs(pen.getImageData(x, y, 1, 1).data[1] - 0xa0) < 12);
    },
    [base64, points],
  );

test('hostile text stays text, 1,000 findings can be searched, and none is an empty state', async ({
  page,
  project,
}) => {
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  const text = `</script><!--<script><img src=x onerror="console.log('ran')"><b id=planted>$& \u2028`;
  const comparison = {
    recorded: text,
    found: text,
    recordedSketch: { kind: text, text, heading: text, before: text, after: text },
    evidence: [text],
    runnerUp: { element: text, score: 0, rejected: text },
  };
  const cause = { key: text, summary: text, evidence: [text], modelNote: text };
  await page.goto(
    await reportOf(project, [
      heal({ selector: text, reason: text, page: text, comparison }),
      refusal({ cause, reason: 'x'.repeat(3000) }),
    ]),
  );
  await expect(page.getByRole('article').last()).toContainText(`Runner-up: ${text}`);
  await expect(page.locator('#planted, img')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

  const many = Array.from({ length: 1000 }, (_, index) => (index % 4 ? heal : refusal)({ selector: `#item-${index}` }));
  await page.goto(await reportOf(project, many));
  await expect(page.locator('article')).toHaveCount(1000);
  await page.getByLabel('Search').fill('test 777.');
  await expect(page.locator('article:not([hidden])')).toContainText(['#item-777']);
  await expect(page.locator('[role=status]')).toContainText('1 of 1000');

  await page.goto(await reportOf(project, [], 'failed'));
  await expect(page.getByRole('heading')).toHaveText(['The run failed outside its tests', 'The run did not pass']);

  await page.goto(await reportOf(project, []));
  await expect(page.getByRole('heading', { name: 'Nothing to review' })).toBeVisible();
  expect([await violations(page), problems]).toEqual([[], []]);
});
