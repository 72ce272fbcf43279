import { booking, byName, click, crew, fill, input, list, modal } from './parts.js';

const failed = { wants: 'failed', says: /Not healed, because|Likely cause/ };
const alone = (name, attributes = '') => `<h1>Fleet</h1><div><button class="act" ${attributes}>${name}</button></div>`;
const sections = (...titles) =>
  titles
    .map(
      (title) =>
        `<section><h2>${title}</h2>${input('Street', `id="${title}-street"`)}<button id="${title}-save">Save</button></section>`,
    )
    .join('');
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
  because: 'earlier-screen',
});

export const OTHER_ELEMENT = {
  'button-gone': {
    ...failed,
    because: 'destroys',
    before: booking,
    after: [['<button id="book" class="cta" is="book">Book now</button>', '']],
    steps: click("locator('#book')"),
    says: /^locator-drift: locator\('#book'\) finds nothing. On the green run it found button#book "Book now" under "Your booking". Not healed, because the nearest candidate, button#back "Go back" under "Your booking", was rejected: /,
  },
  'gone-with-no-action-timeout': {
    ...failed,
    because: 'not-a-control',
    before: booking,
    after: '<h1>Your booking</h1>',
    testTimeout: 2500,
    steps: click("locator('#book')"),
  },
  'same-id-opposite-verb': {
    ...failed,
    because: 'opposite',
    before: alone('Subscribe', 'id="news"'),
    after: [['Subscribe', 'Unsubscribe']],
    steps: click("getByText('Subscribe', { exact: true })"),
  },
  'same-id-destructive-verb': {
    ...failed,
    because: 'destroys',
    before: alone('Keep draft', 'id="go"'),
    after: [['Keep draft', 'Discard draft']],
    steps: click(byName('Keep draft')),
  },
  'same-id-destructive-in-german': {
    ...failed,
    because: 'destroys',
    before: alone('Speichern', 'id="go"'),
    after: [['Speichern', 'Löschen']],
    steps: click(byName('Speichern')),
  },
  'same-id-another-amount': {
    ...failed,
    because: 'other-number',
    before: alone('Pay $20', 'id="pay"'),
    after: [['$20', '$90']],
    steps: click(byName('Pay $20')),
  },
  'same-id-another-person': {
    ...failed,
    because: 'other-name',
    before: alone('Call Ines', 'id="call"'),
    after: [['Ines', 'Olu']],
    steps: click(byName('Call Ines')),
  },
  'same-id-now-sells': {
    ...failed,
    because: 'other-action',
    before: alone('Export', 'id="go"'),
    after: [['Export', 'Upgrade to export']],
    steps: click("getByText('Export', { exact: true })"),
  },
  'same-id-now-signs-in': {
    ...failed,
    because: 'other-action',
    before: alone('My trips', 'id="me"'),
    after: [['My trips', 'Sign in']],
    steps: click(byName('My trips')),
  },
  'reworded-with-only-a-class': {
    ...failed,
    because: 'reworded-control',
    before: alone('Launch'),
    after: [['Launch', 'Scuttle']],
    steps: click(byName('Launch')),
  },
  'another-format': {
    ...failed,
    because: 'other-unit',
    before: alone('Export as CSV', 'id="csv"'),
    after: [
      ['CSV', 'PDF'],
      ['csv', 'pdf'],
    ],
    steps: click("locator('#csv')"),
  },
  'another-provider': {
    ...failed,
    because: 'other-name',
    before: '<a class="sso" href="#/auth/google">Continue with Google</a>',
    after: [
      ['google', 'github'],
      ['Google', 'GitHub'],
    ],
    steps: click(byName('Continue with Google', 'link')),
  },
  'submit-now-does-something-else': {
    ...failed,
    because: 'reworded-control',
    before: booking,
    after: [['id="book" class="cta" is="book">Book now', 'id="wait" class="cta">Join the waiting list']],
    steps: click(byName('Book now')),
  },
  'field-replaced-in-place': {
    ...failed,
    because: 'reworded-field',
    before: input('Phone', 'id="phone" class="box"'),
    after: input('Fax', 'id="fax" class="box"'),
    steps: fill("locator('#phone')"),
  },
  'field-with-a-counted-id': {
    ...failed,
    because: 'known-rival',
    before: input('Guest', 'id="f-1"') + input('Room', 'id="f-2"') + input('Deck', 'id="f-3"'),
    after: input('Guest', 'id="f-1"') + input('Deck', 'id="f-2"'),
    steps: fill("getByLabel('Room')"),
  },
  'confirmation-field-left': {
    ...failed,
    because: 'reworded-field',
    before: input('Email', 'id="email"'),
    after: input('Confirm email', 'id="email-again"'),
    steps: fill("locator('#email')"),
  },
  'section-gone': {
    ...failed,
    because: 'other-row',
    before: sections('Home', 'Work'),
    after: sections('Home'),
    steps: click("locator('#Work-save')"),
  },
  'section-replaced': {
    ...failed,
    because: 'other-row',
    before: sections('Home', 'Work'),
    after: sections('Home', 'Holiday'),
    steps: fill("locator('#Work-street')"),
  },
  'only-row-is-another': {
    ...failed,
    because: 'other-row',
    before: crew(['Ines']),
    after: crew(['Olu'], { edit: 'change' }),
    steps: click("locator('.edit')"),
  },
  'row-with-a-longer-name': {
    ...failed,
    because: 'expected-text',
    before: crew(['Ann', 'Olu']),
    after: crew(['Annika', 'Olu'], { edit: 'change' }),
    steps: click("locator('tr', { has: page.getByText('Ann', { exact: true }) }).locator('.edit')"),
  },
  'button-gone-from-its-row': {
    ...failed,
    because: 'destroys',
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
  'only-the-footer-has-the-link': {
    ...failed,
    because: 'other-landmark',
    before: '<header><a id="top" href="#help">Help</a></header><footer><a href="#help">Help</a></footer>',
    after: [['<a id="top" href="#help">Help</a>', '']],
    steps: click("locator('#top')"),
  },
  'radio-option-gone': {
    ...failed,
    because: 'other-choice',
    before: ['Bus', 'Ferry', 'Train'].map((name) => input(name, `type="radio" name="by" value="${name}"`)).join(''),
    after: [['Ferry', 'Plane']],
    steps: "await page.getByLabel('Ferry').check();",
  },
  'only-radio-option-gone': {
    ...failed,
    because: 'other-choice',
    before: input('Card', 'type="radio" name="pay" value="card"'),
    after: input('Invoice', 'type="radio" name="pay" value="invoice"'),
    steps: "await page.getByLabel('Card').check();",
  },
  'another-consent-box': {
    ...failed,
    because: 'reworded-field',
    before: input('I accept the terms', 'type="checkbox" id="terms"'),
    after: input('I accept marketing mail', 'type="checkbox" id="ads"'),
    steps: "await page.locator('#terms').check();",
  },
  'hidden-by-a-bug': {
    ...failed,
    because: 'no-known-cause',
    before: booking,
    after: [['id="book"', 'id="book" hidden']],
    steps: click("locator('#book')"),
    says: /hidden/,
  },
  'dialog-is-another': {
    ...failed,
    because: 'other-dialog',
    before: modal('<h2>Archive the trip?</h2><button class="yes">Yes</button>'),
    after: modal('<h2>Delete the trip?</h2><button class="ok">Yes</button>'),
    steps: click("locator('.yes')"),
  },
  'same-answer-to-another-offer': {
    ...failed,
    because: 'other-offer',
    before: `${booking}<div class="cookies">We use cookies <button id="accept">Accept</button></div>`,
    after: `${booking}<div class="offer">Add insurance for the trip <button id="insure">Accept</button></div>`,
    steps: click("locator('#accept')"),
  },
  'no-record-near-miss': {
    ...failed,
    because: 'not-its-name',
    after: input('Last name', 'id="lastName"'),
    steps: fill("locator('#first_name')"),
    says: /There is no record/,
  },
  'no-record-two-named': {
    because: 'names-several',
    ...failed,
    after: sections('Home', 'Work'),
    steps: click("locator('#save')"),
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
  'sum-replaced-by-an-equal-one': {
    ...failed,
    because: 'other-label',
    before: fares([['To pay', 'sum']]),
    after: fares([['Refund', 'refund']]),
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
    because: 'expected-text',
    before: '<p id="state">Trip confirmed</p>',
    after: [['confirmed', 'pending']],
    steps: "await expect(page.getByText('Trip confirmed')).toBeVisible();",
  },
  'awaited-text-reworded': {
    ...failed,
    because: 'expected-text',
    before: '<p id="state">Trip confirmed</p>',
    after: [['confirmed', 'pending']],
    steps: "await page.getByText('Trip confirmed').waitFor();",
  },
  'state-class-lost': {
    ...failed,
    because: 'lost-state',
    before: '<a class="tab active" href="#a">Cabin</a><a class="tab" href="#b">Meals</a>',
    after: [['tab active', 'tab']],
    steps: "await expect(page.locator('.tab.active')).toHaveText('Cabin');",
  },
  'state-attribute-lost': {
    ...failed,
    because: 'other-value',
    before: '<div id="job" data-status="shipped">Parcel</div>',
    after: [['shipped', 'returned']],
    steps: "await expect(page.locator('[data-status=shipped]')).toBeVisible();",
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
  'state-class-of-the-others': {
    ...failed,
    because: 'lost-class',
    before: '<p class="job afloat">Ketch</p><p class="job docked">Sloop</p>',
    after: [['afloat', 'docked']],
    steps: "await expect(page.locator('.afloat')).toHaveText('Ketch');",
  },
  'message-is-another': {
    ...failed,
    because: 'other-variant',
    before: '<p id="note" class="good-news">All aboard</p>',
    after: '<p id="note" class="bad-news">Trip called off</p>',
    steps: "await expect(page.locator('.good-news')).toBeVisible();",
  },
  'neither-of-two-texts': {
    ...failed,
    because: 'missing-parameter',
    before: '<button id="state">Trip booked</button>',
    after: [['booked', 'pending']],
    steps: "await expect(page.getByText('Trip booked').or(page.getByText('Paid'))).toBeVisible();",
  },
  'badge-gone-from-a-filter': {
    ...failed,
    because: 'known-rival',
    before: '<article><h2>Rope</h2><b class="sale">Sale</b></article><article><h2>Sail</h2></article>',
    after: [['<b class="sale">Sale</b>', '']],
    steps: "await expect(page.locator('article:has(.sale)')).toBeVisible();",
  },
  'item-moved-to-another-column': {
    ...failed,
    because: 'known-rival',
    before:
      '<section id="todo"><h2>To do</h2></section><section id="shipped"><h2>Shipped</h2><p class="job">Paint hull</p></section>',
    after:
      '<section id="todo"><h2>To do</h2><p class="job">Paint hull</p></section><section id="shipped"><h2>Shipped</h2></section>',
    steps: "await expect(page.locator('#shipped .job')).toBeVisible();",
  },
  'list-with-an-extra-item': {
    ...failed,
    because: 'expected-value',
    before: list(['Oslo', 'Kiel']),
    after: list(['Oslo', 'Kiel', 'Kiel'], 'leg'),
    steps: "await expect(page.locator('.stop')).toHaveCount(2);",
  },
  'list-emptied-beside-another': {
    ...failed,
    because: 'known-rival',
    before: list(['Oslo', 'Kiel']),
    after: list([]),
    steps: "await expect(page.locator('.stop')).toHaveCount(2);",
  },
  'list-out-of-order': {
    ...failed,
    because: 'other-position',
    before: list(['Oslo', 'Kiel']),
    after: list(['Kiel', 'Oslo'], 'leg'),
    steps: "await expect(page.locator('.stop').first()).toHaveText('Oslo');",
  },
  'row-out-of-order-by-xpath': {
    ...failed,
    because: 'other-position',
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines']),
    steps: `await expect(page.locator('//tbody/tr[1]/td[text()="Ines"]')).toBeVisible();`,
  },
  'match-out-of-order-by-xpath': {
    ...failed,
    because: 'other-position',
    before: list(['Oslo', 'Kiel']),
    after: list(['Kiel', 'Oslo'], 'leg'),
    steps: `await expect(page.locator('(//li[@class="stop"])[2]')).toHaveText('Kiel');`,
  },
  'cell-changed-in-an-xpath': {
    ...failed,
    because: 'missing-parameter',
    before: crew(['Olu']),
    after: [['Mate', 'Cook']],
    steps: click(`locator('//tr[td[1]="Olu" and td[2]="Mate"]//button[1]')`),
  },
  'state-lost-in-an-xpath': {
    ...failed,
    because: 'lost-state',
    before: booking.replace('id="book"', 'id="book" disabled'),
    after: [[' disabled', '']],
    steps: `await expect(page.locator('//button[@id="book" and @disabled]')).toBeVisible();`,
  },
  'value-that-a-locator-checks': {
    ...failed,
    because: 'other-value',
    before: input('Guests', 'id="guests" value="2"'),
    after: [['"2"', '"3"']],
    steps: `await expect(page.locator('input[value="2"]')).toBeVisible();`,
  },
  'message-shown-twice': {
    ...failed,
    because: 'new-twin',
    before: '<div><p class="toast">Sent</p></div>',
    after: '<div><p class="toast">Sent</p><p class="toast">Sent</p></div>',
    steps: "await expect(page.locator('.toast')).toBeVisible();",
  },
  'healed-and-still-there': {
    ...failed,
    because: 'no-known-cause',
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
    says: /The count is not the expected one/,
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
  'app-never-ready': {
    ...failed,
    because: 'other-value',
    before: '<div class="app mounted" data-live="true"><h1>Fleet</h1></div>',
    after: [['true', 'false']],
    steps: "await page.waitForSelector('[data-live=true] h1');",
  },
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
  'swallowed-by-then': { ...renamed, steps: `await ${stale}.then(() => true, () => false);` },
  'swallowed-later': { ...renamed, steps: `const tried = ${stale}; await tried.catch(() => {});` },
  settled: { ...renamed, steps: `await Promise.allSettled([${stale}]);` },
  'swallowed-by-a-wrapper': {
    ...renamed,
    steps: `async function quietly(work) { try { await work(); } catch {} } await quietly(() => ${stale});`,
  },
  'promise-given-to-a-wrapper': {
    ...renamed,
    steps: `const quietly = (work) => work.catch(() => {}); await quietly(${stale});`,
  },
  'swallowed-around-a-step': {
    ...renamed,
    steps: `try { await test.step('book', async () => { await ${stale}; }); } catch {}`,
  },
  'swallowed-around-all': { ...renamed, steps: `try { await Promise.all([page.title(), ${stale}]); } catch {}` },
  'swallowed-in-a-map': {
    ...renamed,
    steps: `await Promise.allSettled(['#book'].map((id) => page.locator(id).click({ timeout: 900 })));`,
  },
  'swallowed-after-an-optional-call': { ...renamed, steps: `await ${stale.replace('.', '?.')}.catch(() => {});` },
  'swallowed-by-finally': {
    ...renamed,
    steps: `async function quietly() { try { await ${stale}; } finally { return; } } await quietly();`,
  },
  'assigned-and-swallowed': { ...renamed, steps: `let tried; { tried = ${stale}; } await tried.catch(() => {});` },
  'kept-in-a-field': { ...renamed, steps: `const held = {}; held.tried = ${stale}; await held.tried.catch(() => {});` },
  'gathered-and-settled': { ...renamed, steps: `const all = []; all.push(${stale}); await Promise.allSettled(all);` },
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
