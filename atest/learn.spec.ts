import { cpSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { unpack } from '../src/memory/pack.js';
import { noteOf } from '../src/worker/request-note.js';
import { expect, test } from './harness/fixtures.js';

const PASSWORD = 'correct-horse-9';
const NAME = 'Quillfeather';
const TOKEN = 'ghp_4f9Xq2Lm8Zr1Tb7Wc3Vn6Hs0';

const shop = (save) => `<link rel="stylesheet" href="/shop.css"><h1>Account</h1>
<img src="/logo.svg" alt="Logo"><img src="/gone.png" alt="Gone"><video src="/film" width="90" height="40"></video>
<p class="gone">Hidden by the style sheet</p><p class="later">Hidden by a script</p>
<label>Password <input type="password" oninput="echo.textContent = this.value.toUpperCase()"></label>
<output id="echo"></output><code>${TOKEN}</code>
<nav>More <a href="/help">Help</a></nav>
<ul><li><input type="checkbox" checked> Tea</li><li><input type="checkbox"> <b>Coffee</b></li></ul>
<x-card></x-card><iframe src="/frame" title="Payment"></iframe>
<button onclick="note.hidden = false; note.focus()">Note</button><input id="note" hidden>
<button id="open" onclick="ask.showModal()">Review</button>
<dialog id="ask"><button id="${save}" onclick="setTimeout(() => ask.close(), 2000)">Save</button></dialog>
<script>
  document.styleSheets[0].insertRule('.later { display: none }');
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('button { width: 123px }');
  customElements.define('x-card', class extends HTMLElement {
    connectedCallback() {
      this.attachShadow({ mode: 'open' }).innerHTML = '<button>Flip</button>';
      this.shadowRoot.adoptedStyleSheets = [sheet];
    }
  });
  fetch('/api?status=404');
  fetch('/news').then((response) => response.text());
</script>`;

const JOURNEY = `import { clickUnhealed } from './declare';
test.describe('account', () => test('journey', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Password').fill('${PASSWORD}');
  await expect(page.getByText('${PASSWORD}')).toBeVisible();
  await expect(page.locator('code')).toBeVisible();
  await page.locator('nav').hover();
  await page.getByRole('link', { name: 'Help' }).hover();
  await expect(page.locator('li')).toHaveCount(2);
  await page.locator('li', { has: page.locator('b') }).locator('input:not(:checked)').click();
  await page.getByRole('button', { name: 'Flip' }).click();
  await page.frameLocator('iframe[src="/frame"]').getByText('Pay').click();
  await page.frames()[1].getByText('Pay').click();
  await page.click('text=Note');
  await page.fill('#note', '');
  await page.click('#open');
  await page.locator('#save').click();
  await expect(page.locator('dialog')).toBeHidden({ timeout: 10_000 });
}));
test('opts out', async ({ page }) => { await page.goto('/form'); await clickUnhealed(page); });
test('fails', async ({ page }) => { await page.goto('/'); await page.click('h1'); throw new Error('no'); });
test.fail('is to fail', async ({ page }) => { await page.goto('/'); await page.click('h1'); throw new Error('no'); });
test('is healed', async ({ page }) => { await page.goto('/form'); await page.click('h1'); await page.fill('#first_name', 'Ada'); });`;

/** Two test files declare the first test, so its traces have one title. */
const HELPER = `import { test, withoutHealing } from 'playwright-heal';
export function declare() {
  test.use({ locateOnlyVisible: true });
  test('visible', async ({ page }) => { await page.goto('/form'); await page.locator('h1').first().click(); await page.click('p >> visible=true'); });
}
export const clickLater = async (page) => { await new Promise(setImmediate); await page.click('h1'); };
export async function clickUnhealed(page) {
  await withoutHealing(() => clickLater(page));
}`;

/** Every record and its skeleton, unpacked. */
function unpacked(project) {
  const database = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const query = `SELECT project, test, page, selector, use, shape, records.body, skeletons.body AS skeleton
    FROM records JOIN skeletons ON digest = skeleton ORDER BY test, selector, use`;
  const rows = database.prepare(query).all();
  database.close();
  return rows.map((row) => ({ ...row, body: unpack(row.body), skeleton: unpack(row.skeleton) }));
}

/** A short request may be under way when a live run looks and over when its trace does, so these differ by chance. */
const BY_TIMING = /^(waitedMs|noise|background)$/;
/** In a live run, a step also shares its skeleton with earlier ones. */
const BY_EARLIER_STEPS = /^(used|focused|nodes)$/;

/** The records, as far as a live run and its trace must agree. */
const recordsIn = (project) =>
  unpacked(project).map(({ body, skeleton, ...key }) => ({
    ...key,
    ...JSON.parse(body, (name, value) => (BY_TIMING.test(name) || BY_EARLIER_STEPS.test(name) ? undefined : value)),
    node: JSON.parse(skeleton)[JSON.parse(body).capture.nodes[0]],
    isFocused: key.selector === '#note' && JSON.parse(body).capture.elements[0].focused,
    skeleton: key.selector.includes('Password') && skeleton,
  }));

const backgroundOf = (project, wanted) =>
  JSON.parse(unpacked(project).find(({ selector }) => selector === wanted).body).background;

test('records from traces and reports are those of a live run, and heal as they do', async ({ project, site }) => {
  let requests = 0;
  const counted = (type, body) => (_, response) => {
    requests++;
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  };
  Object.assign(site.pages, {
    '/': shop('save'),
    '/form': `<h1>Form</h1><input id="firstName"><p>For ${NAME}</p>`,
    '/frame': counted('text/html', '<title>Card</title><button>Pay</button>'),
    '/shop.css': counted('text/css', '.gone, nav:not(:hover) a, :not(:defined) { display: none } h1 { margin: 40px }'),
    '/logo.svg': counted('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" width="70" height="90"/>'),
    '/gone.png': counted('image/png'),
    '/film': counted('text/plain'),
    '/news': (_, response) => response.writeHead(200, { 'content-type': 'application/json' }).write('['),
  });
  project.configure({
    projects: [
      { name: 'desk top', default: false, dependencies: ['sign in'] },
      { name: 'phone' },
      { name: 'sign in', testMatch: 'z.setup.ts' },
    ],
    reporter: [
      ['html', { open: 'never' }],
      ['blob'],
      ['json', { outputFile: 'results.json' }],
      ['playwright-heal/reporter'],
    ],
  });
  project.spec(JOURNEY);
  project.spec(
    `test('signs in', async ({ page }) => { await page.setContent('<input>'); await page.locator('input').focus(); for (const key of '${NAME}') await page.keyboard.press(key); });`,
    'z.setup.ts',
  );
  project.write({ 'declare.ts': HELPER });
  for (const file of ['b.spec.ts', 'c.spec.ts']) project.spec("import { declare } from './declare'; declare();", file);
  const { tests } = await project.run({ args: ['--trace=on', '--project=desk top'] });
  expect([tests.journey.errors, tests['is healed'].healed.length]).toEqual([[], 1]);
  const live = recordsIn(project);
  expect(live).toHaveLength(23);
  const openStream = `${noteOf({ method: 'GET', url: `${site.url}/news`, type: 'fetch' }, false, site.url).kind} answered`;
  expect(backgroundOf(project, '#save')).toContain(openStream);
  project.write({ 'test-results/cut.zip': 'PK' });
  requests = 0;

  for (const source of ['playwright-report', 'blob-report', 'test-results']) {
    rmSync(project.path('.heal'), { recursive: true });
    const { code, stdout } = await project.cli(['learn', source, '--json']);
    const { skipped, ...counts } = JSON.parse(stdout);
    expect(recordsIn(project)).toEqual(live);
    expect(backgroundOf(project, '#save')).toContain(openStream);
    expect({ code, ...counts }).toEqual({ code: 0, tests: 5, records: 23, kept: 0, unseen: 0 });
    expect(skipped.filter(({ reason }) => reason === 'its test did not pass')).toHaveLength(2);
    expect(skipped.filter(({ reason }) => reason.includes('withoutHealing'))).toHaveLength(1);
  }
  expect(requests).toBe(0);
  const stored = JSON.stringify(unpacked(project)) + project.read('.heal/memory.sqlite');
  expect(stored).toContain('‹1:upper›');
  expect(stored).not.toMatch(new RegExp(`${PASSWORD}|${TOKEN}|${NAME}`, 'i'));

  cpSync(project.path('test-results/a-is-healed-desk-top/trace.zip'), project.path('lone.zip'));
  expect(await project.cli(['learn', 'lone.zip', 'test-results/cut.zip'])).toMatchObject({
    code: 2,
    stdout: `Skipped, because it does not tell its project. Name one with --project: "desk top", "phone":
  lone.zip
Skipped, because it is damaged, or is no zip (End of central directory record signature not found):
  test-results/cut.zip
Nothing could be learnt.\n`,
  });
  const again = await project.cli(['learn', 'lone.zip', '--project=desk top']);
  expect(again.stdout).toMatch(/^Learnt 0 records from 1 test.\nKept 1 record /);

  site.pages['/'] = shop('confirm-7');
  const healed = await project.run({ args: ['--project=desk top', '--grep=journey'] });
  expect(healed.tests.journey).toMatchObject({
    passed: true,
    healed: [expect.stringContaining('#save')],
    warnings: [],
  });
});
