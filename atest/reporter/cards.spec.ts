// Every kind of card, from real runs, in a real browser.
import { expect, test } from '../harness/fixtures.js';
import { ModelServer, picksText } from '../harness/model-server.js';
import { sideOf, urlOf, violations } from '../harness/report-page.js';

const send = (method) => `fetch('/api', { method: '${method}' })`;
const NOTICE = '<p id="out" role="status"></p>';

/** Writes the app's pages into the project, and a test for each. Runs them green, and then releases the change. */
async function release({ project, site }, cases, more = '') {
  const serve = (side) => {
    for (const [name, [html]] of Object.entries(cases)) {
      site.pages[`/${name}`] = `<h1>Harbour</h1>\n${sideOf(html, side)}\n`;
      project.write({ [`app/${name}.html`]: site.pages[`/${name}`] });
    }
  };
  const tests = Object.entries(cases).map(
    ([name, [, ...steps]]) => `test('${name}', async ({ page }) => {
  await page.goto('/${name}');
  if (process.env.CHANGED) page.setDefaultTimeout(1500);
  ${steps.join('\n  ')}
});`,
  );
  project.spec([more, ...tests].join('\n'));
  serve(1);
  project.commit();
  const green = await project.run();
  expect(green.code, green.output).toBe(0);
  serve(2);
  project.commit('Redesign the harbour');
}

const CHANGED = { CHANGED: '1' };
const kindsOn = (page) =>
  page.evaluate(() =>
    [...new Set(JSON.parse(document.getElementById('data').text).cards.map(({ kind }) => kind))].sort(),
  );
const cardWith = (page, text) => page.getByRole('article').filter({ hasText: text });

async function checkCards(page, project, kinds, cards) {
  for (const width of [1280, 375]) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto(urlOf(project));
    expect(await violations(page), `at ${width} px`).toEqual([]);
  }
  expect(await kindsOn(page)).toEqual(kinds);
  for (const [verdict, text, ...more] of cards) {
    const card = cardWith(page, text);
    await expect.soft(card.locator('.badge'), text).toHaveText([verdict], { timeout: 500 });
    await expect
      .soft(page.locator('section').filter({ has: card }).locator('h2'))
      .toHaveText([verdict], { timeout: 500 });
    await card.first().scrollIntoViewIfNeeded();
    for (const words of more) await expect.soft(card).toContainText(words, { useInnerText: true, timeout: 500 });
  }
}

test('each kind of failure has its verdict and its sentence, before and after a repair', async ({
  page,
  project,
  site,
}) => {
  test.slow();
  await release(
    { project, site },
    {
      gone: [
        '<table width="600"><tr><td>Petrel<td>«<button>Moor</button>¦»<tr><td>Skua<td><a href="#log">Log</a></table>',
        "await page.getByRole('button', { name: 'Moor' }).click();",
      ],
      silent: [
        `<button id="«file¦submit»" onclick="«${send('PUT')};¦» out.textContent = 'Filed'">File</button>${NOTICE}`,
        "await page.locator('#file').click();",
        "await expect(page.locator('#out')).toHaveText('Filed');",
      ],
      broken: [
        '<button id="greet">Welcome, «Captain¦undefined»</button>',
        "await page.getByRole('button', { name: 'Captain' }).click();",
      ],
      reworded: [
        '<button id="look">«Search¦Browse»</button>',
        "await page.getByRole('button', { name: 'Search' }).click();",
      ],
      asks: [
        `<button onclick="«go()¦ask.showModal()»">Archive</button>${NOTICE}
        «¦<dialog id="ask"><h2>Archive it?</h2><button onclick="ask.close(); go()">Yes</button></dialog>»
        <script>const go = () => ${send('POST')}.then(() => { out.textContent = 'Archived'; })</script>`,
        "await page.getByRole('button', { name: 'Archive' }).click();",
        "await expect(page.locator('#out')).toHaveText('Archived');",
      ],
      needless: [
        '«<button id="more" onclick="tides.hidden = false">Show tides</button>¦»<p id="tides" «hidden¦»>High water at noon</p>',
        "await page.locator('#more').click();",
        "await expect(page.locator('#tides')).toBeVisible();",
      ],
      fee: ['<p id="fee">«12¦15» crowns</p>', "await expect(page.locator('#fee')).toHaveText('12 crowns');"],
      stays: ['<p id="fog" «hidden¦»>Fog warning</p>', "await expect(page.locator('#fog')).toBeHidden();"],
      plain: ['', "expect(process.env.CHANGED ?? '').toBe('');"],
    },
  );
  const { tests } = await project.run({ env: CHANGED });
  const advice =
    'If that is meant, update the test or let "playwright-heal repair" try. If not, it is a bug in the app.';
  expect
    .soft(Object.values(tests).flatMap(({ diagnoses }) => diagnoses))
    .toEqual([
      `locator-drift: The Moor button is gone from the row "Petrel". getByRole('button', { name: 'Moor' }) finds nothing. ${advice}`,
      `locator-drift: The click on "File" no longer sends PUT /api. locator('#file') had been healed to locator('#submit'), and that is taken back. ${advice}`,
      `locator-drift: The "Welcome, Captain" button under "Harbour" now reads "Welcome, undefined". getByRole('button', { name: 'Captain' }) finds nothing. Not healed, because it shows a value that is missing: "Welcome, undefined". This looks like a bug in the app, so fix it there.`,
      `locator-drift: The Search button under "Harbour" now reads "Browse". getByRole('button', { name: 'Search' }) finds nothing. Not healed, because it shows "Browse" where it showed "Search", and nothing shows that they mean the same. Check that the change is meant, and that it still does the same. To accept it, use getByRole('button', { name: 'Browse' }).`,
      `assertion-drift: The click on "Archive" no longer sends POST /api. Instead, the app opened the dialog "Archive it?". The page shows no text where the test expects "Archived". ${advice}`,
      `locator-drift: The "Show tides" button under "Harbour" is gone. locator('#more') finds nothing. ${advice}`,
      'assertion-drift: The page shows "15 crowns" where the test expects "12 crowns". If the page is right, expect "15 crowns". If not, it is a bug in the app.',
      `unknown: The text "Fog warning" under "Harbour" is still there, and the test expects it to be gone. The assertion did not hold in time. ${advice}`,
    ]);
  await checkCards(
    page,
    project,
    ['proposal', 'refusal', 'undiagnosed'],
    [
      [
        'Refused',
        'The Moor button is gone from the row "Petrel".',
        '(Redesign the harbour) removed "Moor" from app/gone.html',
      ],
      ['Refused', 'The click on "File" no longer sends PUT /api.', /Green run.*sent PUT \/api.*This run(?!.*sent)/is],
      ['Likely bug', 'now reads "Welcome, undefined".'],
      ['Proposal', 'now reads "Browse".', /To reject it for good: npx --no playwright-heal forget \w+/],
      ['No diagnosis', 'It failed outside any step'],
    ],
  );
  const gone = cardWith(page, 'The Moor button is gone');
  await expect(gone.getByRole('img', { name: /outlined element/ })).toBeVisible();
  await expect(gone.getByText(/the nearest candidate/)).toBeHidden();
  await gone.getByText('How it was decided').click();
  await expect(gone.getByText(/the nearest candidate/)).toBeVisible();

  const summary = project.read('heal-report/summary.json');
  const { stdout } = await project.cli(['repair', '--yes', '--last-failed'], { env: CHANGED });
  expect(stdout).toMatch(/\nReport: heal-report\/index.html\nTo review what was written:\n {2}git diff\n$/);
  expect(project.read('heal-report/summary.json')).toBe(summary);
  expect(project.read('heal-report/events.jsonl')).not.toContain('"remember"');
  await checkCards(
    page,
    project,
    ['left', 'refusal', 'unwritten', 'written'],
    [
      ['Repaired', 'Adds a step', "getByRole('button', { name: 'Yes' }).click()", 'Proven with healing off.'],
      ['Repaired', 'Removes a step', "locator('#more')"],
      [
        'Repaired',
        'Changes a locator',
        /The app's edit: app\/reworded.html:2 .* Redesign the harbour.*>Search<.*>Browse</s,
      ],
      ['Proposal', 'Changes an expected value ·', '15 crowns', 'Unproven'],
      ['No diagnosis', 'It failed with no diagnosis.'],
    ],
  );
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('6 tests still fail');
  await expect(cardWith(page, 'The Moor button is gone')).toContainText('Redesign the harbour');
});

test('each kind of heal has its card, and the id on a card rejects it', async ({ page, project, site }) => {
  test.slow();
  const model = await new ModelServer().start();
  model.answer = picksText('Get yours');
  const renamed = (name) => `<button id="«${name}¦do-${name}»">${name}</button>`;
  project.configure({ retries: 1, use: { heal: { modelRoles: ['locator'] } } });
  project.write({ 'hooks.json': '"#hail"' });
  await release(
    { project, site },
    {
      renamed: [renamed('sail') + renamed('anchor'), "await page.locator('#sail').click();"],
      shared: [
        '<p class="«quay¦pier»"><button id="north">North</button><button id="south">South</button></p>',
        "await berth(page, 'north').click();",
        "await berth(page, 'south').click();",
      ],
      computed: [renamed('hail'), "await page.locator(JSON.parse(readFileSync('hooks.json', 'utf8'))).click();"],
      covered: [
        `<button>Dock</button>«¦<div role="dialog" style="position: fixed; inset: 0; background: white"><h2>We use cookies</h2>
        <button onclick="parentNode.remove()">Reject all</button></div>»`,
        "await page.getByRole('button', { name: 'Dock' }).click();",
      ],
      warned: ['<button id="act">«Lock¦Unlock»</button>', "await page.locator('#act').click();"],
      late: [renamed('tow'), "await page.locator('#tow').click();", "expect(process.env.CHANGED ?? '').toBe('');"],
      flaky: ['', 'expect(process.env.CHANGED && test.info().retry === 0).toBeFalsy();'],
      chosen: [
        '<button>«Buy now¦Get yours»</button><button>Compare</button>',
        "await page.getByRole('button', { name: 'Buy now' }).click();",
      ],
    },
    `import { readFileSync } from 'node:fs';
const berth = (page, side) => page.locator(\`.quay #\${side}\`);
test.skip('unreached', async ({ page }) => {
  await page.locator('#anchor').click();
});`,
  );

  await project.run({ args: ['--grep=renamed', '--retries=0'], env: { ...CHANGED, HEAL_MODE: 'observe' } });
  await checkCards(page, project, ['observed'], [['Would heal', 'is there, but', "use locator('#do-sail')"]]);

  await project.run({ env: { ...CHANGED, ...model.env } }).finally(() => model.stop());
  const kinds = ['carried', 'fix', 'flaky', 'model', 'remedy', 'unconfirmed', 'undiagnosed', 'unpatched', 'warning'];
  await checkCards(page, project, kinds, [
    ['Healed', '#do-sail', 'Evidence: the same name', 'Effect: as on the green run'],
    ['Healed', 'Dismissed the layer "We use cookies', 'addLocatorHandler'],
    ['To review', 'The model chose this element.', 'Get yours'],
    ['To review', 'there is no safe edit for it', '#do-hail'],
    ['To review', 'Its test did not pass', '#do-tow'],
    ['To review', 'No test reached this one', '#do-anchor', 'playwright-heal verify'],
    ['Warning', 'now finds the Unlock button', 'playwright-heal accept'],
    ['Flaky', 'It failed and then passed.', 'repair --flaky'],
  ]);

  const shown = await cardWith(page, '#do-sail')
    .getByText(/playwright-heal forget/)
    .textContent();
  const north = project.summary().findings.find(({ locator }) => locator.includes('north'));
  const { code, output } = await project.cli([...shown.split(' ').slice(3), north.id]);
  expect(code, output).toBe(0);
  const left = [...kinds.filter((kind) => !['fix', 'carried'].includes(kind)), 'forgotten', 'lost-edit'].sort();
  await checkCards(page, project, left, [
    ['To review', '#do-sail', 'This replacement was rejected.', 'forget --undo'],
    ['To review', 'Its edit also served a heal that was rejected', '#south'],
  ]);
});

test('a repair with no run before it has a report, and leaves no summary for a gate', async ({
  page,
  project,
  site,
}) => {
  site.pages['/'] = '<button id="saveOrder">Save</button>';
  project.spec(
    "test('saves', async ({ page }) => {\n  await page.goto('/');\n  await page.locator('#save_order').click();\n});",
  );
  project.commit();
  expect((await project.cli(['repair', '--yes'])).code).toBe(0);
  await checkCards(page, project, ['written'], [['Repaired', 'Changes a locator', '#saveOrder']]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('No test fails after the repair');
  expect(project.has('heal-report/summary.json')).toBe(false);
});
