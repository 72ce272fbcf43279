// A broad use of Playwright's API, passing and failing. `say` keeps a return value for the comparison.

export const API_PAGE = `<h1>Kitchen</h1><ul><li>Salt</li><li class="hot">Chilli</li></ul>
<label>Dish <input id="dish" placeholder="Name" title="The dish"></label><input type="checkbox" id="veg"><input type="file" id="photo">
<select id="size"><option>S</option><option value="l">L</option></select><button id="go" data-testid="go" onclick="this.textContent = 'Gone'">Go</button>
<button id="off" disabled>Off</button><p id="secret" hidden>Recipe</p><img alt="Pan" width="20" height="20">
<div id="from" draggable="true">Egg</div><div id="to" ondragover="event.preventDefault()" ondrop="this.textContent = 'Dropped'">Bowl</div>
<a id="save" download="menu.txt" href="data:text/plain,menu">Save</a><button id="ask" onclick="fetch('/stock').then((reply) => reply.text()).then((text) => this.textContent = text)">Ask</button>
<button id="timer" onclick="setTimeout(() => this.textContent = 'Rang', 60000)">Timer</button>
<iframe name="inner" srcdoc="<button id=in>Inside</button>"></iframe>`;

export const API_SUITE = `
import { test as plain, mergeTests } from '@playwright/test';
const say = (...values) => test.info().annotations.push({ type: 'said', description: JSON.stringify(values) });
const soon = { timeout: 400 };
// The failure is declared expected once it has happened, which spares the run a new worker.
test.afterEach(({}, info) => test.fail(info.status === 'failed'));

test.describe('on a page', () => {
  test.beforeEach(({ page }) => page.goto('/'));

  test('actions', async ({ page }) => {
    const dish = page.getByLabel('Dish');
    say(await dish.fill('Soup'), await dish.clear(), await dish.pressSequentially('Stew'), await dish.press('End'), await dish.selectText(), await dish.blur(), await dish.focus());
    say(await page.locator('#veg').check(), await page.locator('#veg').setChecked(true), await page.locator('#veg').uncheck());
    say(await page.locator('#size').selectOption('L'));
    say(await page.locator('#photo').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') }));
    say(await page.getByAltText('Pan').hover(), await page.getByTestId('go').click({ trial: true }), await page.getByTestId('go').dblclick());
    say(await page.locator('#off').click({ force: true }), await page.locator('#secret').dispatchEvent('click'), await page.locator('h1').scrollIntoViewIfNeeded());
    say(await page.locator('#from').dragTo(page.locator('#to')), await page.locator('#to').innerText(), await dish.inputValue());
  });

  test('reads', async ({ page }) => {
    const items = page.getByRole('listitem');
    say(await items.count(), await items.allTextContents(), await items.allInnerTexts(), (await items.all()).map(String), await items.evaluateAll((all, n) => all.length + n, 1));
    say(await items.last().getAttribute('class'), await items.nth(0).innerHTML(), await items.filter({ hasText: 'Salt' }).textContent(), await page.locator('ul').ariaSnapshot());
    say(await page.locator('#off').isDisabled(), await page.locator('#secret').isVisible(), await page.locator('#none').isHidden(), await page.getByTitle('The dish').isEditable());
    say(await page.locator('h1').boundingBox(), await page.locator('h1').evaluate((h1, end) => h1.textContent + end, '!'), (await page.locator('h1').screenshot()).length);
    say(String(items.and(page.locator('.hot')).or(page.getByPlaceholder('Name')).describe('Hot')), items.page() === page, await (await page.locator('h1').elementHandle()).textContent());
  });

  test('pages and frames', async ({ page }) => {
    say(await page.fill('#dish', 'Pie'), await page.inputValue('#dish'), await page.textContent('li'), await page.click('li'), await page.isChecked('#veg'));
    say(await page.$('#none'), (await page.$$('li')).length, await page.$eval('h1', (h1) => h1.localName), await page.$$eval('li', (all) => all.length));
    say(await (await page.waitForSelector('h1')).innerText(), await page.waitForSelector('#none', { state: 'detached' }), await page.dragAndDrop('#from', '#to'));
    say(await page.frame('inner').innerText('#in'), await page.frameLocator('iframe').getByText('Inside').click(), await page.locator('iframe').contentFrame().owner().getAttribute('name'));
    say((await page.goto('/')).status(), await page.evaluate(() => Object.keys(window).length));
  });

  test('calls with no locator', async ({ page }) => {
    say((await page.reload()).status(), await page.title(), await page.waitForLoadState(), await page.waitForURL('/'), await (await page.waitForFunction(() => 7)).jsonValue());
    say(await page.focus('#dish'), await page.keyboard.type('Pi'), await page.keyboard.insertText('e'), await page.keyboard.press('End'), await page.mouse.click(1, 1), await page.mouse.dblclick(1, 1));
    const [request, response] = await Promise.all([page.waitForRequest('/stock'), page.waitForResponse('/stock'), page.click('#ask')]);
    say(request.method(), response.status(), await page.goForward());
  });

  test('assertions', async ({ page }) => {
    await expect(page.locator('li')).toHaveText(['Salt', /chilli/i]);
    await expect(page.locator('li')).toHaveCount(2);
    await expect(page.locator('#secret'), 'a message').toBeHidden();
    await expect.soft(page.locator('#veg')).not.toBeChecked();
    await expect(page.locator('#none')).not.toBeAttached();
    await expect(page.locator('ul')).toMatchAriaSnapshot('- list');
    await expect(page).toHaveTitle('Shop');
    await expect(page).toHaveURL('/');
    await expect.poll(() => page.locator('li').count()).toBe(2);
    await expect(() => expect(page.locator('h1')).toBeVisible()).toPass();
  });

  test('at once and in steps', async ({ page }) => {
    say(await Promise.all([page.locator('h1').textContent(), page.locator('#size').inputValue(), expect(page.locator('#go')).toBeEnabled()]));
    say(await test.step('outer', () => test.step('inner', () => page.locator('#go').click(), { box: true })));
    await Promise.all([page.locator('#dish').fill('a'), expect(page.locator('#dish')).toHaveValue('a')]);
  });

  test('clock, route and download', async ({ page }) => {
    await page.clock.install();
    await page.locator('#timer').click();
    await page.clock.fastForward(60_000);
    await page.route('/stock', (route) => route.fulfill({ body: 'Plenty' }));
    await page.locator('#ask').click();
    await expect(page.locator('#ask')).toHaveText('Plenty');
    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('#save').click()]);
    say(download.suggestedFilename(), await page.locator('#timer').textContent());
  });

  const mine = expect.extend({
    async toBeHot(locator) {
      const pass = await expect(locator).toHaveClass('hot', soon).then(() => true, () => false);
      return { pass, message: () => 'It is not hot.' };
    },
  });
  test('own matcher', async ({ page }) => {
    await mine(page.getByText('Chilli')).toBeHot();
    await mine(page.getByText('Salt')).toBeHot();
  });

  test('closed mid-step', async ({ page }) => {
    await Promise.all([page.locator('#none').click(), new Promise((done) => setTimeout(done, 400)).then(() => page.close())]);
  });

  test('out of time', async ({ page }) => {
    test.setTimeout(3000);
    await page.locator('#none').click();
  });
});

// None of these changes the page, so they share one.
test.describe('failures', () => {
  let page;
  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage();
    await page.goto('/');
  });
  test.afterAll(() => page.close());

  const FAILURES = {
    missing: (page) => page.locator('#none').click(soon),
    'missing by selector': (page) => page.fill('#none', 'x', soon),
    'missing in a frame': (page) => page.frameLocator('iframe').locator('#none').textContent(soon),
    hidden: (page) => page.locator('#secret').hover(soon),
    disabled: (page) => page.locator('#off').click(soon),
    ambiguous: (page) => page.locator('li').click(),
    'not a field': (page) => page.locator('h1').fill('x'),
    'bad selector': (page) => page.locator('a[').click(),
    'bad argument': (page) => page.locator('#dish').fill(5),
    'script throws': (page) => page.locator('h1').evaluate(() => { throw new Error('Burnt'); }),
    'never leaves': (page) => page.locator('h1').waitFor({ state: 'hidden', ...soon }),
    'other text': (page) => expect(page.locator('h1')).toHaveText('Garden', soon),
    'other title': (page) => expect(page).toHaveTitle('Garden', soon),
    'not there': (page) => expect(page.locator('#none')).toBeVisible(soon),
    'page script throws': (page) => page.evaluate(() => { throw new Error('Burnt'); }),
    'no response': (page) => page.waitForResponse('/none', soon),
    'no such key': (page) => page.keyboard.press('Salt'),
    softly: (page) => expect.soft(page.locator('li')).toHaveCount(3, soon),
  };
  for (const [name, fail] of Object.entries(FAILURES)) {
    test(name, async () => {
      await fail(page);
    });
  }
});

test.describe.serial('with one page', () => {
  let page;
  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage();
    await page.goto('/');
    await page.locator('#dish').fill('Tart');
  });
  test.afterAll(() => page.locator('#go').click().then(() => page.close()));
  test('first', async () => say(await page.locator('#dish').inputValue()));
  test('second', () => expect(page.locator('#dish')).toHaveValue('Tart'));
});

const merged = mergeTests(test, plain.extend({ title: async ({ page }, use) => {
  await page.goto('/');
  await use(await page.locator('h1').textContent());
} }));
merged('merged fixtures', ({ title }) => say(title));
`;

/** A reporter that keeps all that a user can see of each test. Steps that run at once may begin in any order. */
export const API_REPORTER = `import { writeFileSync } from 'node:fs';
const place = (location) => location && [location.file.replace(/.*[\\\\/]/, ''), location.line].join(':');
const stepsOf = (steps) => steps.flatMap((step) => [
  ...(/pw:api|expect|test.step/.test(step.category) ? [[step.title, step.subtitle, place(step.location), step.error && 'failed'].join(' | ')] : []),
  ...stepsOf(step.steps).map((line) => '  ' + line),
]);
export default class {
  tests = {};
  onTestEnd({ title }, { status, errors, steps, annotations }) {
    const said = annotations.filter(({ type }) => /^(said|healed|heal-warning)$/.test(type)).map(({ description }) => description);
    this.tests[title] = { status, said, steps: stepsOf(steps).sort(), errors: errors.map(({ message, location }) => ({ message, at: place(location), column: location?.column })) };
  }
  onEnd() {
    writeFileSync('seen.json', JSON.stringify(this.tests));
  }
}`;
