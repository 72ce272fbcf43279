import { booking, byName, click, crew, fill, input, list } from './parts.js';

const failed = { wants: 'failed', says: /bug in the app|To accept it, use|repair/ };
const alone = (name, attributes = '') => `<h1>Fleet</h1><div><button class="act" ${attributes}>${name}</button></div>`;
const fares = (rows) =>
  `<h1>Fare</h1>${rows.map(([label, id]) => `<div class="line"><span>${label}</span><span id="${id}">$20.00</span></div>`).join('')}`;
const tiles = (name, figures) =>
  Object.entries(figures)
    .map(
      ([label, figure]) => `<div class="${name}"><b data-testid="${name}-${label}">${figure}</b><p>${label}</p></div>`,
    )
    .join('');
const respond = (status, html) => (_, response) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end(html);

/** A click on `#on` used to replace one screen with the next, and now does nothing. */
const stuck = (screen, next, then, first = '') => ({
  wants: 'failed',
  before: `<main>${screen}</main><script>on.onclick = () => document.querySelector('main').innerHTML = \`${next}\`</script>`,
  after: `<main>${screen}</main>`,
  steps: first + click("locator('#on')") + then,
  touches: first.includes('fill') ? ['input', 'on'] : ['on'],
  because: 'element',
});

export const OTHER_ELEMENT = {
  'button-gone': {
    ...failed,
    because: 'element',
    before: booking,
    after: [['<button id="book" class="cta" is="book">Book now</button>', '']],
    steps: click("locator('#book')"),
    says: /^locator-drift: The "Book now" button under "Your booking" is gone. locator\('#book'\) finds nothing. If that is meant/,
  },
  'gone-with-no-action-timeout': {
    ...failed,
    because: 'element',
    before: booking,
    after: '<h1>Your booking</h1>',
    testTimeout: 2500,
    steps: click("locator('#book')"),
  },
  'same-id-opposite-verb': {
    ...failed,
    because: 'element',
    before: alone('Subscribe', 'id="news"'),
    after: [['Subscribe', 'Unsubscribe']],
    steps: click("getByText('Subscribe', { exact: true })"),
  },
  'row-with-a-longer-name': {
    ...failed,
    because: 'element',
    before: crew(['Ann', 'Olu']),
    after: crew(['Annika', 'Olu'], { edit: 'change' }),
    steps: click("locator('tr', { has: page.getByText('Ann', { exact: true }) }).locator('.edit')"),
    says: /^locator-drift: The row "Ann" is gone, and the Edit button was in it/,
  },
  'button-gone-from-its-row': {
    ...failed,
    because: 'element',
    before: crew(['Ines', 'Olu']),
    after: [['<button class="edit" is="edit Olu">Edit</button>', '']],
    steps: click("locator('tr', { hasText: 'Olu' }).locator('.edit')"),
  },
  'row-now-twice': {
    ...failed,
    because: 'tie',
    before: crew(['Ines', 'Olu']),
    after: crew(['Ines', 'Olu', 'Olu']),
    steps: click("locator('tr', { hasText: 'Olu' }).locator('.edit')"),
  },
  'only-radio-option-gone': {
    ...failed,
    because: 'element',
    before: input('Card', 'type="radio" name="pay" value="card"'),
    after: input('Invoice', 'type="radio" name="pay" value="invoice"'),
    steps: "await page.getByLabel('Card').check();",
  },
  'hidden-by-a-bug': {
    ...failed,
    because: 'needs-a-step',
    before: booking,
    after: [['id="book"', 'id="book" hidden']],
    steps: click("locator('#book')"),
    says: /hidden/,
  },
  'no-record-near-miss': {
    ...failed,
    because: 'element',
    after: input('Last name', 'id="lastName"'),
    steps: fill("locator('#first_name')"),
    says: /There is no record/,
  },
};

export const WRONG_OUTCOME = {
  'forbidden-page': {
    ...failed,
    because: 'http-error',
    before: booking,
    after: { '': respond(403, booking.replace('id="book"', 'id="reserve"')) },
    steps: click("locator('#book')"),
    says: /403/,
  },
  'refusal-with-status-200': {
    ...failed,
    because: 'page-refuses',
    before: booking,
    after: '<main><h1>Access denied</h1><button class="cta">Book now</button></main>',
    steps: click("locator('#book')"),
    says: /Access denied/,
  },
  'redirected-to-another-page': {
    ...failed,
    because: 'other-page',
    before: booking,
    after: {
      '': '<script>location.replace("offers")</script>',
      offers: '<main><h1>Offers</h1><button class="cta">Book now</button></main>',
    },
    steps: click("locator('#book')"),
    says: /offers/,
  },
  'sum-gone-beside-an-equal-one': {
    ...failed,
    because: 'known-rival',
    before: fares([
      ['Cabin', 'cabin'],
      ['To pay', 'sum'],
    ]),
    after: fares([['Cabin', 'base']]),
    steps: "await expect(page.locator('#sum')).toHaveText('$20.00');",
  },
  'figures-swapped': {
    ...failed,
    because: 'expected-value',
    before: tiles('stat', { Open: 4, Closed: 7 }),
    after: tiles('kpi', { Open: 7, Closed: 4 }),
    says: /first healed to getByTestId\('kpi-Open'\)/,
    steps: "await expect(page.getByTestId('stat-Open')).toHaveText('4');",
  },
  'asserted-text-reworded': {
    ...failed,
    because: 'element',
    before: '<p id="state">Trip confirmed</p>',
    after: [['confirmed', 'pending']],
    steps: "await expect(page.getByText('Trip confirmed')).toBeVisible();",
  },
  'state-class-lost': {
    ...failed,
    because: 'element',
    before: '<a class="tab active" href="#a">Cabin</a><a class="tab" href="#b">Meals</a>',
    after: [['tab active', 'tab']],
    steps: "await expect(page.locator('.tab.active')).toHaveText('Cabin');",
  },
  'role-state-lost': {
    ...failed,
    because: 'no-selector',
    before: '<button aria-pressed="true" id="mute">Mute</button>',
    after: [['true', 'false']],
    steps: "await expect(page.getByRole('button', { name: 'Mute', pressed: true })).toBeVisible();",
  },
  'pseudo-state-lost': {
    ...failed,
    because: 'no-selector',
    before: input('Breakfast', 'type="checkbox" id="bf" checked'),
    after: [[' checked', '']],
    steps: "await expect(page.locator('input:checked')).toHaveCount(1);",
  },
  'badge-gone-from-a-filter': {
    ...failed,
    because: 'element',
    before: '<article><h2>Rope</h2><b class="sale">Sale</b></article><article><h2>Sail</h2></article>',
    after: [['<b class="sale">Sale</b>', '']],
    steps: "await expect(page.locator('article:has(.sale)')).toBeVisible();",
  },
  'list-with-an-extra-item': {
    ...failed,
    because: 'expected-value',
    before: list(['Oslo', 'Kiel']),
    after: list(['Oslo', 'Kiel', 'Kiel'], 'leg'),
    steps: "await expect(page.locator('.stop')).toHaveCount(2);",
  },
  'message-shown-twice': {
    ...failed,
    because: 'element',
    before: '<div><p class="toast">Sent</p></div>',
    after: '<div><p class="toast">Sent</p><p class="toast">Sent</p></div>',
    steps: "await expect(page.locator('.toast')).toBeVisible();",
  },
  'healed-and-still-there': {
    ...failed,
    because: 'no-effect',
    before: '<button id="hide" is="hide" onclick="this.remove()">Hide</button>',
    after: '<button id="fold" is="hide">Hide</button>',
    steps: "const hide = page.locator('#hide'); await hide.click(); await expect(hide).toBeHidden();",
    touches: ['hide'],
    says: /^locator-drift/,
  },
  'healed-as-a-scope-and-still-there': {
    wants: 'failed',
    because: 'expected-value',
    before: `${crew(['Ines', 'Olu'])}<script>onclick = ({ target }) => target.closest('tr').remove()</script>`,
    after: crew(['Ines', 'Olu'], { edit: 'change', row: 'sailor' }),
    steps: `${click(`locator('.member:has-text("Olu") .edit')`)} await expect(page.locator('.member:has-text("Olu")')).toHaveCount(0);`,
    touches: ['edit Olu'],
    says: /the test expects another number/,
  },
  'healed-and-still-there-on-the-next-page': {
    wants: 'failed',
    because: 'no-known-cause',
    before: { '': list(['Oslo']), done: '<h1>Route</h1>' },
    after: { '': list(['Oslo'], 'port'), done: list(['Oslo'], 'port') },
    steps: `${click("locator('.stop')")} await page.goto(page.url() + 'done'); await expect(page.locator('.stop')).toBeHidden();`,
    touches: ['Oslo'],
  },
  'button-never-changes-its-words': stuck(
    '<button id="on" is="on">Next</button>',
    '<button id="on" is="on">Finish</button>',
    click(byName('Finish')),
  ),
  'next-screen-never-comes': stuck(
    `<div id="one">${input('Name', '')}<button id="on" is="on">Next</button></div>`,
    `<div id="two">${input('Name', '')}</div>`,
    fill("locator('#two input')"),
    fill("locator('#one input')"),
  ),
  'draft-never-posted': stuck(
    '<p class="note">Hello</p><button id="on" is="on">Post</button>',
    '<p class="post">Hello</p>',
    "await expect(page.locator('.post')).toHaveText('Hello');",
    "await expect(page.locator('.note')).toBeVisible();",
  ),
  'no-heal-block': {
    wants: 'failed',
    before: booking,
    after: [['id="book"', 'id="reserve"']],
    says: /^$/,
    steps:
      "const { withoutHealing } = require('playwright-heal'); await withoutHealing(() => page.locator('#book').click());",
  },
  'class-disabled': {
    ...failed,
    because: 'class-disabled',
    before: booking,
    after: [['id="book"', 'id="reserve"']],
    use: { heal: { disable: ['locator-drift'] } },
    steps: click("locator('#book')"),
    says: /option disable/,
  },
  'observed-only': {
    ...failed,
    before: booking,
    after: [['id="book"', 'id="reserve"']],
    use: { heal: { mode: 'observe' } },
    steps: click("locator('#book')"),
    says: /would be to use locator\('#reserve'\)/,
  },
  'too-many-heals': {
    ...failed,
    because: 'heals-spent',
    before: booking,
    after: [
      ['id="guest"', 'id="visitor"'],
      ['id="room"', 'id="cabin"'],
    ],
    use: { heal: { maxHeals: 1 } },
    steps: fill("locator('#guest')") + fill("locator('#room')"),
    touches: ['guest'],
    says: /option maxHeals/,
  },
};

const renamed = { wants: 'passed', before: booking, after: [['id="book"', 'id="reserve"']] };
const stale = "page.locator('#book').click({ timeout: 900 })";

export const PASSING = {
  'swallowed-in-a-loop': { ...renamed, steps: `for (const _ of [1]) { try { await ${stale}; } catch { continue; } }` },
  'swallowed-by-a-wrapper': {
    ...renamed,
    steps: `async function quietly(work) { try { await work(); } catch {} } await quietly(() => ${stale});`,
  },
  'helper-in-the-background': {
    ...renamed,
    steps: `async function book() { await page.title(); await ${stale}; }
      const tried = book().catch(() => {});
      await page.waitForTimeout(1000);
      await tried;`,
  },
  'slow-to-look-at': {
    wants: 'passed',
    steps: "await page.locator('button').click({ timeout: 1800 });",
    touches: ['go'],
    after: `<button is="go">Go</button><script>document.createTreeWalker = (...all) => {
      delete document.createTreeWalker;
      for (const end = Date.now() + 1750; Date.now() < end; );
      return document.createTreeWalker(...all);
    }</script>`,
  },
  'counted-first': {
    ...renamed,
    steps: "if (await page.locator('#book').count()) await page.locator('#book').click();",
    warns: /proves nothing|^$/,
  },
  'placeholder-on-a-timer': {
    wants: 'passed',
    before: '<button id="go" is="go">Go</button>',
    timeout: 5000,
    steps: click("locator('#go')"),
    touches: ['go'],
    after: `<p id="slot"><button>Go</button></p><script>setTimeout(() => slot.innerHTML = '<button id="go" is="go">Go</button>', 1500)</script>`,
  },
  'container-marked-on-a-timer': {
    wants: 'passed',
    before: '<div class="app awake"><button is="go">Go</button></div>',
    timeout: 5000,
    steps: click("locator('.awake button')"),
    touches: ['go'],
    after: `<div class="app"><button>Go</button></div><script>setTimeout(() => {
      document.querySelector('button').setAttribute('is', 'go');
      document.querySelector('div').classList.add('awake');
    }, 1500)</script>`,
  },
  'next-screen-has-the-same-button': {
    wants: 'passed',
    timeout: 5000,
    steps: click("locator('#one')") + click("locator('#two')"),
    touches: ['one', 'two'],
    after: [[', 0)', ', 1500)']],
    before: `<p id="slot"><button id="one" is="one" onclick="setTimeout(() => slot.innerHTML = '<button id=two is=two>Next</button>', 0)">Next</button></p>`,
  },
  'data-differs': {
    wants: 'passed',
    before: crew(['Ines', 'Olu']),
    after: crew(['Pia', 'Ruth']),
    steps: click("locator('.edit').first()"),
    touches: ['edit Pia'],
  },
  'now-another-row': {
    wants: 'passed',
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines']),
    steps: click("locator('.drop').first()"),
    touches: ['drop Olu'],
  },
  'state-moved-on': {
    wants: 'passed',
    before:
      '<h1>Week</h1><button class="day now" aria-current="date">Monday</button><button class="day" is="tue">Tuesday</button>',
    after:
      '<h1>Week</h1><button class="day">Monday</button><button class="day now" aria-current="date" is="tue">Tuesday</button>',
    steps: click("locator('[aria-current]')") + click("locator('.now')"),
    touches: ['tue'],
  },
  'pattern-finds-another': {
    wants: 'passed',
    before: '<h1>Mail</h1><button>Open tides</button><button>Close winds</button>',
    after: '<h1>Mail</h1><button>Close tides</button><button is="winds">Open winds</button><a href="#">Open tides</a>',
    steps: click("getByRole('button', { name: /^Open/ })"),
    touches: ['winds'],
  },
  'id-moved-to-another-command': {
    wants: 'passed',
    before: '<h1>Log</h1><button id="main">Print</button><button>Share</button>',
    after: '<h1>Log</h1><button>Print</button><button id="main" is="share">Share</button>',
    steps: click("locator('#main')"),
    touches: ['share'],
    warns: /now finds .*Share.*found .*Print/,
  },
  'absence-gone-vacuous': {
    wants: 'passed',
    before: '<p id="busy">Working</p><script>setTimeout(() => busy.remove(), 2500)</script>',
    after: '<p id="wait">Working</p>',
    steps: "await expect(page.locator('#busy')).toBeHidden({ timeout: 20_000 * !process.env.CHANGED + 500 });",
    warns: /proves nothing/,
  },
};
