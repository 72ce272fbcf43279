import { expect, test } from './harness/fixtures.js';
import { addedLines, button, byName, release, repair, shows } from './harness/repair.js';

const click = (name, role) => `await ${byName(name, role)}.click();`;
const sends = (path, says, method = 'POST') =>
  `fetch('${path}', { method: '${method}' }).then(() => { out.textContent = '${says}'; window.layer?.remove(); })`;
const acting = (words, code) => `<button is="${words}" onclick="${code}">${words}</button>`;
const asking = (words, role, content) =>
  `${acting(words, 'this.after(asks.content.cloneNode(true))')}<template id="asks"><div id="layer" role="${role}">${content}</div></template>`;
const tab = (name, isOpen) =>
  `<button role="tab" is="${name}" aria-selected="${Boolean(isOpen)}" onclick="for (const part of document.querySelectorAll('section')) part.hidden = part.title !== '${name}'">${name}</button>`;
const tabs = (...panels) =>
  `<div role="tablist">${panels.map(([name], at) => tab(name, at === 0)).join('')}</div>${panels
    .map(([name, content = ''], at) => `<section title="${name}" ${at ? 'hidden' : ''}>${content}</section>`)
    .join('')}`;
const form = (fields) =>
  `<form onsubmit="${sends('/write/log', 'Logged')}; return false">${fields}<button>Log it</button></form>`;
const WIND = '<label>Wind <input required></label>';
const RELEASE = acting('Release', sends('/write/release', 'Released'));

/** Gives the writes that reach the app, each with the page that it came from. */
function serveWrites(site) {
  const writes = [];
  for (const name of ['release', 'log', 'sell', 'logbook', 'v2/logbook']) {
    site.pages[`/write/${name}`] = (request, response) => {
      writes.push(`${new URL(request.headers.referer).pathname} ${request.method} ${name}`);
      response.end();
    };
  }
  return writes;
}

test('with no record, repair mends a filter on a page whose components hide their children', { tag: '@long' }, async ({
  project,
  site,
}) => {
  const hides = "<script>Object.defineProperty(box, 'firstChild', { value: null })</script>";
  const field = `<section><div id="box"><i>Wind</i><input is="wind"></div></section>${hides}`;
  const filtered = (by) => `await page.locator('section').filter({ ${by} }).locator('input').fill('West');`;
  const step = filtered("has: page.locator('x-label', { hasText: 'Wind' })");
  await release({ project, site }, { hidden: [field, field, step] }, { isCold: true });
  await repair(project, ['--yes']);
  expect(addedLines(project)).toEqual([filtered("hasText: 'Wind'")]);
});

test('repair adds, removes and rewords steps, and stops a write that the green run did not make', async ({
  project,
  site,
}) => {
  const writes = serveWrites(site);
  const cases = {
    confirm: [
      RELEASE,
      asking(
        'Release',
        'dialog',
        `<h2>Release it?</h2><button>Cancel</button>${acting('Yes', sends('/write/release', 'Released'))}`,
      ),
      click('Release'),
      shows('Released'),
    ],
    tab: [
      button('pump', 'Pump'),
      tabs(['Deck'], ['Cabin'], ['Engine', button('pump', 'Pump')]),
      click('Pump'),
      shows('pump'),
    ],
    needless: [
      `<button onclick="this.replaceWith(rest.content)">Come aboard</button><template id="rest">${button('bell', 'Ring')}</template>`,
      button('bell', 'Ring'),
      click('Come aboard'),
      click('Ring'),
    ],
    wording: [button('go', 'Go', 'Boat moored'), button('go', 'Go', 'Made fast'), click('Go'), shows('Boat moored')],
    oldTab: [
      tabs(['Deck', button('pump', 'Pump')], ['Hold']),
      tabs(['Deck'], ['Hold', button('pump', 'Pump')]),
      click('Pump'),
    ],
    otherWrite: [
      RELEASE,
      asking('Release', 'dialog', `<h2>Release it?</h2>${acting('Yes', sends('/write/sell', 'Released'))}`),
      // A handler of the suite's own, which would send the request on at once.
      "await page.route('**/write/*', (route) => route.continue());",
      click('Release'),
      shows('Released'),
    ],
    broken: [
      button('go', 'Go', 'Boat moored'),
      button('go', 'Go', 'Boat undefined'),
      click('Go'),
      shows('Boat moored'),
    ],
  };
  project.write({ 'texts.json': '{ "moored": "Boat moored" }\n' });
  await release({ project, site }, cases, {
    config: { workers: 2, expect: { timeout: 1500 }, use: { actionTimeout: 1500 } },
  });
  project.write({ 'texts.json': '{ "moored": "Made fast" }\n' });
  writes.length = 0;
  const { edits, left } = await repair(project, ['--yes', '--expected']);

  expect(addedLines(project)).toEqual([
    click('Yes'),
    click('Engine', 'tab'),
    shows('Made fast'),
    '{ "moored": "Made fast" }',
  ]);
  expect(project.read('a.spec.ts')).not.toContain('Come aboard');
  expect(edits.find(({ kind }) => kind === 'expected-value').appEdit).toMatchObject({
    file: 'texts.json',
    commit: 'not committed',
  });
  expect(left.map(({ title, verdict }) => `${title}: ${verdict}`)).toEqual([
    'oldTab: unknown',
    'otherWrite: unknown',
    'broken: bug',
  ]);
  expect([site.touched('oldTab'), writes.filter((write) => write.endsWith('sell'))]).toEqual([[], []]);
  expect(site.touched('otherWrite')).toContain('Yes');
});

test('repair mends forms, widgets, menus and waits, and expectations only if it is asked to', { tag: '@long' }, async ({
  project,
  site,
}) => {
  serveWrites(site);
  const item = (words, path) => `<p role="menuitem" is="${words}" onclick="${sends(path, 'Released')}">${words}</p>`;
  const choice = (port) =>
    `<label><input type="radio" name="port" onchange="out.textContent = '${port}'"> ${port}</label>`;
  const leadsTo = (path) => acting('Open', `history.pushState(0, '', '${path}')`);
  const cases = {
    browser: [
      RELEASE,
      acting('Release', `confirm('Really?') && ${sends('/write/release', 'Released')}`),
      click('Release'),
      shows('Released'),
    ],
    menu: [
      RELEASE,
      asking('Release', 'menu', item('Release for good', '/write/sell') + item('For today', '/write/release')),
      click('Release'),
      shows('Released'),
    ],
    field: [
      form(WIND),
      form(`${WIND}<label>Tide <input required></label>`),
      "await page.getByLabel('Wind').fill('West');",
      click('Log it'),
      shows('Logged'),
    ],
    radios: [
      '<label for="port">Port</label><select id="port" onchange="out.textContent = this.value"><option>Oslo<option>Riga</select>',
      `<fieldset><legend>Port</legend>${choice('Oslo')}${choice('Riga')}</fieldset>`,
      "await page.getByLabel('Port').selectOption('Riga');",
      shows('Riga'),
    ],
    editor: [
      acting('Add', "this.after(Object.assign(document.createElement('p'), { textContent: 'Spare berth' }))"),
      `${acting('Add', 'this.after(edits.content.cloneNode(true)); this.nextSibling.focus()')}<template id="edits"><input aria-label="Name" onkeydown="this.outerHTML = '<p>Spare berth</p>'"></template>`,
      click('Add'),
      "await expect(page.getByText('Spare berth')).toBeVisible();",
    ],
    address: [
      leadsTo('/harbour/berths'),
      leadsTo('/harbour/north/berths'),
      click('Open'),
      "await page.waitForURL('**/harbour/berths');",
    ],
    request: [
      acting('Sign', sends('/write/logbook', 'Signed')),
      acting('Sign', sends('/write/v2/logbook', 'Signed')),
      "const signed = page.waitForResponse('**/write/logbook');",
      click('Sign'),
      'await signed;',
    ],
    lookAlike: [
      '<div class="log"><p id="entry" aria-label="Log Entry">Calm</p></div>',
      '<div class="log box" aria-label="Log Entry Box"><p id="entry" aria-label="Weather Note">Calm</p></div>',
      `await expect(page.locator('[aria-label="Log Entry"]')).toContainText('Calm');`,
    ],
    asserted: [
      '<h2>Tide table</h2>',
      '<h2>Tide height table</h2>',
      `await expect(${byName('Tide table', 'heading')}).toBeVisible();`,
    ],
  };
  await release({ project, site }, cases, { config: { workers: 2, timeout: 10_000, expect: { timeout: 1500 } } });
  await project.run();
  const first = await repair(project, ['--yes']);
  expect(addedLines(project)).toEqual([
    "page.once('dialog', (dialog) => dialog.accept());",
    click('For today', 'menuitem'),
    `await ${byName('Tide', 'textbox')}.fill('Test'); // A made-up value`,
    click('Riga', 'radio'),
    `await ${byName('Name', 'textbox')}.press('Escape');`,
  ]);
  expect(first.left.map(({ title, verdict }) => `${title}: ${verdict}`)).toEqual([
    'address: changed',
    'request: changed',
    'lookAlike: unknown',
    'asserted: changed',
  ]);

  project.commit();
  const { left } = await repair(project, ['--yes', '--expected', '--last-failed']);
  expect(left.map(({ title }) => title)).toEqual(['lookAlike']);
  expect(addedLines(project)).toEqual([
    "await page.waitForURL('**/harbour/north/berths');",
    "const signed = page.waitForResponse('**/write/v2/logbook');",
    `await expect(${byName('Tide height table', 'heading')}).toBeVisible();`,
  ]);
});

test('repair drops a step past a prompt that is gone, but none that would hide a lost effect', {
  tag: '@long',
}, async ({ project, site }) => {
  serveWrites(site);
  const pages = (first, ...rest) =>
    `<div>${first}</div>${rest.map((html) => `<div hidden>${html}</div>`).join('')}<script>const turn = (by) => { const all = [...document.querySelectorAll('div')]; const at = all.findIndex((it) => !it.hidden); all.forEach((it, place) => { it.hidden = place !== at + by }) }</script>`;
  const join = acting('Join', "fetch('/write/log', { method: 'POST' }).then(() => turn(1))");
  const cases = {
    prompt: [
      pages(join, `<h2>Invite your crew</h2>${acting('Skip', 'turn(1)')}`, '<h2>Moorings</h2>'),
      pages(join, '<h2>Moorings</h2>'),
      click('Join'),
      click('Skip'),
    ],
    wizard: [
      pages(join, `<h2>Insurance</h2>${acting('Next', 'turn(1)')}`, '<h2>Moorings</h2>'),
      pages(join, '<h2>Moorings</h2>'),
      click('Join'),
      click('Next'),
    ],
    dead: [
      pages(`<h2>Moorings</h2>${acting('Help', 'turn(1)')}`, `<h2>Knots</h2>${acting('Close', 'turn(-1)')}`),
      pages(`<h2>Moorings</h2>${acting('Help', '')}`),
      click('Help'),
      click('Close'),
    ],
  };
  await release({ project, site }, cases, { config: { workers: 2 } });
  const { left } = await repair(project, ['--yes', '--expected']);
  expect(left.map(({ title }) => title)).toEqual(['wizard', 'dead']);
  expect(project.read('a.spec.ts')).not.toContain('Skip');
});

test("repair opens the route that the app's history has in place of a lost one", { tag: '@long' }, async ({
  project,
  site,
}) => {
  const routes = (name) => ({ 'routes.js': `export const routes = [{ path: '/${name}', page: Berths }];\n` });
  project.write(routes('berths'));
  await release({ project, site }, { berths: [button('pump', 'Pump'), button('pump', 'Pump'), click('Pump')] });
  site.pages = { '/moorings/': site.pages['/berths/'] };
  project.write(routes('moorings'));
  project.commit('Rename the route');
  const { edits } = await repair(project, ['--yes']);
  expect(addedLines(project)).toEqual(["await page.goto('/moorings/');"]);
  expect(edits).toMatchObject([
    { appEdit: { file: 'routes.js', commit: expect.stringContaining('Rename the route') } },
  ]);
});
