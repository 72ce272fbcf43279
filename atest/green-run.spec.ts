import { booking } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

/** A test that says which messages its steps have sent to Playwright's server. */
const counting = (steps) => `test('a', async ({ page }) => {
  await page.goto('/');
  const [sent, { onmessage }] = [[], page._connection];
  page._connection.onmessage = (message) => { sent.push(message.method); onmessage(message); };
  ${steps}
  test.info().annotations.push({ type: 'sent', description: sent.join(' ') });
});`;

const sentBy = ({ tests }) => tests.a.attempt.annotations.find(({ type }) => type === 'sent').description;

test('a warm step sends one message besides its own', async ({ project, site }) => {
  site.pages['/'] = booking;
  project.spec(
    counting(`await page.getByLabel('Guest').fill('Ada');
    await page.locator('#book').click();
    await expect(page.getByRole('heading')).toHaveText('Your booking');
    await expect(page.locator('.error')).toBeHidden();
    await page.locator('#back').isVisible();
    for (let turn = 0; turn < 30; turn++) await page.locator('#back').textContent();`),
  );
  // On a busy machine a step may take so long that it is watched, which the option turns off.
  project.configure({ use: { heal: { early: false } } });
  const plain = sentBy(await project.run({ env: { HEAL_MODE: 'off' } }));
  const recording = sentBy(await project.run()).split(' ');
  const warm = sentBy(await project.run()).split(' ');
  expect(warm.filter((method) => !/^(evaluateExpression|queryCount)$/.test(method)).join(' ')).toBe(plain);
  // Four steps with a record, one that finds nothing, and the recorded turns of the loop.
  expect(warm.length - plain.split(' ').length).toBe(4 + 1 + 11);
  expect(recording.length).toBeGreaterThan(warm.length);
});

test('a warm step acts once on an element that has changed, and warns if it is another', async ({ project, site }) => {
  site.pages['/'] = booking;
  project.spec(counting("await page.locator('#guest').fill('Ada'); await page.locator('.cta').click();"));
  await project.run();
  site.touches = [];
  site.pages['/'] = booking
    .replace('name="guest"', 'name="guest" class="wide"')
    .replace(' class="cta"', '')
    .replace('id="back"', 'id="back" class="cta"');
  const { tests } = await project.run();
  expect(tests.a).toMatchObject({ passed: true, healed: [], warnings: [expect.stringContaining('Go back')] });
  expect(site.touched()).toEqual(['guest', 'back']);
});

test('warm reads and checks for absence give plain results when their elements have changed', { tag: '@long' }, async ({
  project,
  site,
}) => {
  project.spec(
    counting(`await expect(page.getByRole('heading')).toHaveText('Your booking');
    expect(await page.locator('#back').textContent()).toBe('Go back');
    if (await page.locator('#book').isVisible()) await page.locator('#book').click();
    await expect(page.locator('#book')).toBeHidden();
    await expect.soft(page.locator('#guest')).toHaveValue(process.env.GUEST ?? '');`),
  );
  const page = booking.replace('id="book"', 'id="book" onclick="this.hidden = true"');
  site.pages['/'] = page;
  expect((await project.run()).code).toBe(0);
  for (const changed of [page, `<p>New</p>${page.replace('id="book"', 'id="other"')}`]) {
    site.pages['/'] = changed;
    const errorsOf = async (HEAL_MODE) =>
      (await project.run({ env: { HEAL_MODE, GUEST: 'Ada' } })).tests.a.errors.map(({ message }) =>
        message.replace(/(waiting for .*)[\s\S]*/, '$1'),
      );
    const plain = await errorsOf('off');
    expect(plain).toEqual([expect.stringContaining('"Ada"')]);
    expect(await errorsOf('on')).toEqual(plain);
  }
});

test('a layer that a warm step has acted in is known to be used', { tag: '@long' }, async ({ project, site }) => {
  const offer = (style) =>
    `${booking}<div style="position:fixed;${style};background:#fff"><h2>Get our newsletter</h2><input id="mail"><button is="x" onclick="this.parentNode.remove()">Close</button></div>`;
  site.pages['/'] = offer('inset:70% 0 0 0');
  project.spec(counting("await page.locator('#mail').fill('a@b.c'); await page.click('#book', { timeout: 2000 });"));
  await project.run();
  site.pages['/'] = `${offer('inset:70% 0 0 0')}<style>div[style] { top: 0 !important }</style>`;
  expect((await project.run()).tests.a).toMatchObject({ passed: false, healed: [] });
  expect(project.findings().map(({ finding }) => finding.reasonKey)).toEqual(['used-layer']);
});
