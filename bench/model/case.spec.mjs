// Copied into the generated project. Each case is one test of one step, on the release in RELEASE.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'playwright-heal';

const { RELEASE } = process.env;
const ARGUMENTS = { fill: ['Fernhill'], selectOption: [{ index: 1 }] };
const cases = JSON.parse(readFileSync('cases.json', 'utf8'));

for (const { id, pages, selector, action, without, expected } of cases) {
  test(id, async ({ page }, { annotations, attachments }) => {
    // A page of its own for each case, so that none takes up another's heal.
    const url = `http://app.test/${id.replace(/[^a-z]/gi, (char) => 'abcdefghij'[char] ?? '/')}`;
    const path = join(pages, `${RELEASE}.html`);
    await page.route('**/*', (route) => (route.request().url() === url ? route.fulfill({ path }) : route.abort()));
    await page.goto(url);
    await page.evaluate(prepare, { without: RELEASE === 'new' && without, expected });
    try {
      await page.locator(selector)[action](...(ARGUMENTS[action] ?? []));
    } finally {
      const touches = await page.evaluate(() => window.touches);
      const batches = attachments.filter(({ name }) => name === '_heal-events');
      const events = batches
        .flatMap(({ body }) => JSON.parse(body).events)
        .filter(({ call, finding }) => call ?? finding);
      annotations.push({ type: 'figures', description: JSON.stringify({ touches, events }) });
    }
  });
}

/** Notes for each click and entry whether it reached the expected element, and keeps the page from leaving. */
function prepare({ without, expected }) {
  if (without) for (const element of document.querySelectorAll(without)) element.remove();
  window.touches = [];
  const note = (event) => {
    window.touches.push(Boolean(expected && event.target.closest(expected)));
    if (event.target.closest('a')) event.preventDefault();
  };
  addEventListener('click', note, true);
  addEventListener('input', note, true);
  addEventListener('submit', (event) => event.preventDefault(), true);
}
