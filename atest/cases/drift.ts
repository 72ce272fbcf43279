import { booking, byName, click, crew, fill, input, list } from './parts.js';

const healed = { wants: 'healed', says: /^locator-drift/ };
const icons = (set) =>
  `<div class="toolbar">${['pencil', 'trash', 'copy'].map((name) => `<button class="tool" is="${name}"><i class="${set} ${set}-${name}" style="padding:8px"></i></button>`).join('')}</div>`;
const tiles = (names, prefix) =>
  names
    .map(
      (name) =>
        `<div class="${prefix}"><div class="${prefix}-title">${name}</div><span class="${prefix}-price">$${name.length}.00</span><button class="${prefix}-add" is="${name}">Add</button></div>`,
    )
    .join('');
const tabs = (prefix) =>
  `<div role="tablist">${['Cabin', 'Meals', 'Extras'].map((name, index) => `<button role="tab" id="${prefix}${index}" is="${name}">${name}</button>`).join('')}</div>`;

export const SINGLE = {
  'id-with-no-action-timeout': {
    ...healed,
    before: booking,
    after: [['id="book"', 'id="reserve"']],
    testTimeout: 2500,
    steps: click("locator('#book')"),
    touches: ['book'],
    patch: "'#reserve'",
  },
  'reworded-with-no-action-timeout': {
    ...healed,
    before: booking,
    after: [
      ['Book now', 'Reserve'],
      ['id="book"', ''],
    ],
    testTimeout: 2500,
    steps: click(byName('Book now')),
    touches: ['book'],
    patch: "name: 'Reserve'",
  },
  'name-given-as-a-pattern': {
    ...healed,
    use: { heal: { reworded: true } },
    before: booking,
    after: [['Book now', 'Reserve room']],
    steps: click("getByRole('button', { name: /book/i })"),
    touches: ['book'],
    patch: 'Reserve room',
  },
  'text-engine': {
    ...healed,
    use: { heal: { reworded: true } },
    before: booking,
    after: [['Go back', 'Return']],
    steps: "await page.click('text=Go back');",
    touches: ['back'],
    patch: 'text=Return',
  },
  'name-attribute': {
    ...healed,
    before: booking,
    after: [['name="room"', 'name="stay[room]"']],
    steps: fill("locator('[name=room]')"),
    touches: ['room'],
    patch: 'room',
  },
  'label-became-a-placeholder': {
    ...healed,
    before: booking,
    after:
      '<main><h1>Your booking</h1><form><input placeholder="Guest" is="guest"><input placeholder="Room" is="room"></form></main>',
    steps: fill("locator('#room')"),
    touches: ['room'],
    patch: '[placeholder="Room"]',
  },
  'input-became-a-textarea': {
    ...healed,
    before: input('Wishes', 'name="wishes" is="wishes"') + input('Phone', 'name="phone"'),
    after: `<p><label>Wishes <textarea name="wishes" is="wishes"></textarea></label></p>${input('Phone', 'name="phone"')}`,
    steps: fill("locator('input[name=wishes]')"),
    touches: ['wishes'],
    patch: 'textarea[name=wishes]',
  },
  'submit-input-became-a-button': {
    ...healed,
    before:
      '<form onsubmit="return false"><input name="q"><input type="submit" value="Find" is="find"><input type="reset"></form>',
    after: '<form onsubmit="return false"><input name="q"><button is="find">Find</button><input type="reset"></form>',
    steps: click("locator('input[type=submit]')"),
    touches: ['find'],
    patch: 'Find',
  },
  'checkbox-became-a-switch': {
    ...healed,
    before: input('Breakfast', 'type="checkbox" id="bf" is="breakfast"') + input('Parking', 'type="checkbox"'),
    after: ['Parking', 'Breakfast']
      .map(
        (name) =>
          `<p><button role="switch" aria-checked="false" is="${name.toLowerCase()}" onclick="this.ariaChecked = true">${name}</button></p>`,
      )
      .join(''),
    steps: "await page.getByRole('checkbox', { name: 'Breakfast' }).check();",
    touches: ['breakfast'],
    patch: "'switch'",
  },
  'id-moved-to-a-wrapper': {
    ...healed,
    before: input('Code', 'id="code" is="code"'),
    after: `<div id="code">${input('Code', 'is="code"')}</div>`,
    steps: fill("locator('#code')"),
    touches: ['code'],
    patch: "name: 'Code'",
  },
  'icon-inside-has': {
    ...healed,
    before: icons('fa'),
    after: icons('bi'),
    steps: click("locator('button:has(.fa-trash)')"),
    touches: ['trash'],
    patch: 'bi-trash',
  },
  'generated-ids-of-tabs': {
    ...healed,
    before: tabs('radix-1-'),
    after: tabs('radix-r7q2k-'),
    steps: click("locator('#radix-1-1')"),
    touches: ['Meals'],
    patch: byName('Meals', 'tab'),
  },
  'test-id-attribute-replaced': {
    ...healed,
    before: '<button data-test="go" is="go">Go</button><button data-test="stop">Stop</button>',
    after: [['data-test=', 'data-testid=']],
    steps: click(`locator('[data-test="go"]')`),
    touches: ['go'],
    patch: 'data-testid',
  },
  'image-by-alt': {
    ...healed,
    use: { heal: { reworded: true } },
    before: '<img id="logo" alt="Ferry logo" width="40" height="40"><img alt="Map" width="40" height="40">',
    after: [['Ferry logo', 'Home']],
    steps: "await page.getByAltText('Ferry logo').hover();",
    patch: "getByAltText('Home')",
  },
  'day-of-this-month': {
    ...healed,
    after: [['dp-', 'picker-']],
    touches: ['28'],
    patch: '.picker-day:not(.picker-outside)',
    before: `<table><tr><td class="dp-day dp-outside">28<td class="dp-day">1<td class="dp-day">2<tr><td class="dp-day">27<td class="dp-day" is="28">28<td class="dp-day">29</table>`,
    steps: click("locator('.dp-day:not(.dp-outside)').getByText('28')"),
  },
  'text-now-twice': {
    ...healed,
    before: booking,
    after: `${booking}<footer><p>Book now and save</p></footer>`,
    steps: click("getByText('Book now')"),
    touches: ['book'],
    patch: 'exact: true',
  },
  'label-now-twice': {
    ...healed,
    before: booking,
    after: booking.replace('<div class', `${input('Room service', 'type="checkbox"')}<div class`),
    steps: fill("getByLabel('Room')"),
    touches: ['room'],
    patch: 'exact: true',
  },
  'enabled-a-moment-later': {
    ...healed,
    before: booking,
    after: [
      ['id="book"', 'id="reserve" disabled'],
      ['</main>', '</main><script>setTimeout(() => reserve.disabled = false, 500)</script>'],
    ],
    steps: click("locator('#book')"),
    touches: ['book'],
    patch: '#reserve',
  },
  'message-after-an-action': {
    ...healed,
    before: `<button is="send" onclick="note.innerHTML = '<p class=toast role=status>Sent to the harbour</p>'">Send</button><div id="note"></div>`,
    after: [['toast', 'snackbar']],
    steps: `${click(byName('Send'))} await expect(page.locator('.toast')).toContainText('Sent');`,
    touches: ['send'],
    patch: '.snackbar',
  },
  'inside-a-step-and-a-poll-beside-it': {
    ...healed,
    before: booking,
    after: [['id="guest"', 'id="visitor"']],
    steps: `await test.step('name', () => page.locator('#guest').fill('Ines')); await expect.poll(() => page.locator('#guest').inputValue(), { timeout: 20_000 }).toBe('Ines');`,
    touches: ['guest'],
    patch: `poll(() => page.locator('#visitor')`,
  },
  'no-record-other-spelling': {
    ...healed,
    after: input('Town', 'id="homeTown" is="town"') + input('Street', 'id="street"'),
    steps: fill("locator('#home_town')"),
    touches: ['town'],
    patch: '#homeTown',
  },
};

export const SCOPED = {
  'row-and-button-both': {
    ...healed,
    before: crew(['Ines', 'Olu']),
    after: crew(['Pia', 'Olu', 'Ines'], { edit: 'change', row: 'sailor' }),
    steps: click("locator('.member', { hasText: 'Ines' }).locator('.edit')"),
    touches: ['edit Ines'],
    patch: "'.sailor', { hasText: 'Ines' })",
  },
  'row-by-xpath': {
    ...healed,
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines'], { edit: 'change' }),
    steps: click(`locator('//tr[td[text()="Olu"]]//button[@class="edit"]')`),
    touches: ['edit Olu'],
    patch: '@class="change"',
  },
  'table-became-cards': {
    ...healed,
    before: crew(['Ines', 'Olu']),
    after: `<h1>Crew</h1>${['Olu', 'Ines'].map((name) => `<article class="card"><h3>${name}</h3><p>Mate</p><button is="edit ${name}">Edit</button><button>Remove</button></article>`).join('')}`,
    steps: click(`locator('tr', { hasText: 'Ines' }).${byName('Edit')}`),
    touches: ['edit Ines'],
    patch: "hasText: 'Ines'",
  },
  'price-of-a-tile': {
    ...healed,
    before: tiles(['Rope', 'Anchor'], 'item'),
    after: tiles(['Anchor', 'Compass', 'Rope'], 'tile'),
    steps:
      "const tile = page.locator('.item').filter({ hasText: 'Rope' }); await expect(tile.locator('.item-price')).toHaveText('$4.00'); await tile.locator('.item-add').click();",
    touches: ['Rope'],
    patch: '.tile-price',
  },
  'last-of-a-list': {
    ...healed,
    before: list(['Oslo', 'Kiel', 'Riga']),
    after: [['"stop"', '"leg"']],
    steps:
      "await expect(page.locator('.stop').last()).toHaveText('Riga'); await expect(page.locator('.stop')).toHaveCount(3);",
    patch: "'.leg')).toHaveCount",
  },
  'list-that-shrinks': {
    ...healed,
    before: `${list(['Oslo', 'Kiel'])}<script>onclick = ({ target }) => target.remove()</script>`,
    after: [['"stop"', '"leg"']],
    steps: `const stops = page.locator('.stop'); await expect(stops).toHaveCount(2); await stops.first().click(); await expect(stops).toHaveCount(1);
      await stops.first().click(); await expect(stops).toHaveCount(0);`,
    touches: ['Oslo', 'Kiel'],
    patch: "'.leg'",
  },
  'list-that-the-test-typed': {
    ...healed,
    before: `<input aria-label="Stop" is="new" onkeydown="if (event.key === 'Enter') route.innerHTML += '<li class=stop>' + value"><ul id="route"></ul>`,
    after: [['class=stop', 'class=leg']],
    steps: `const names = ['Port ' + Date.now(), 'Harbour'];
      for (const name of names) { await page.getByLabel('Stop').fill(name); await page.keyboard.press('Enter'); }
      await expect(page.locator('.stop')).toHaveText(names);`,
    touches: ['new'],
    patch: "'.leg'",
  },
  'dialog-with-a-twin-behind-it': {
    ...healed,
    before: `<button class="ok" is="open" onclick="ask.showModal()">Send</button><dialog id="ask"><h2>Send it?</h2><button class="yes" is="yes">Send</button><button>Cancel</button></dialog>`,
    after: [['class="yes"', 'class="confirm"']],
    steps: click("locator('.ok')") + click("locator('.yes')"),
    touches: ['open', 'yes'],
    patch: '.confirm',
  },
  'nested-cross-origin-frames': {
    ...healed,
    before: {
      '': '<iframe id="outer" src="middle" height="400"></iframe>',
      middle: '<iframe id="inner" src="{elsewhere}/nested-cross-origin-frames/form" height="350"></iframe>',
      form: booking,
    },
    after: [
      ['id="inner"', 'id="core"'],
      ['id="room"', 'id="cabin"'],
    ],
    steps: fill("frameLocator('#outer').frameLocator('#inner').locator('#room')"),
    touches: ['room'],
    patch: `frameLocator('#core').locator('#cabin')`,
  },
  'moved-into-a-frame': {
    ...healed,
    before: booking,
    after: { '': '<h1>Your booking</h1><iframe title="Form" src="form" height="400"></iframe>', form: booking },
    steps: fill("locator('#room')"),
    touches: ['room'],
    patch: "'#room'",
  },
  'abandoned-assertion-ends-later': {
    ...healed,
    before: booking,
    after: [['id="book"', 'id="reserve"']],
    steps: "await expect(page.locator('#book')).toBeVisible(); await page.waitForTimeout(1200);",
    patch: '#reserve',
  },
  'frame-object': {
    ...healed,
    before: { '': '<iframe name="form" src="form" height="400"></iframe>', form: booking },
    after: [['id="room"', 'id="cabin"']],
    steps: "await page.frame('form').fill('#room', 'Twelve');",
    touches: ['room'],
    patch: '#cabin',
  },
  'web-component': {
    ...healed,
    before: booking,
    after: `<main><h1>Your booking</h1>${['Go back', 'Book now'].map((name) => `<ui-button is="${name}"><template shadowrootmode="open"><button><slot></slot></button></template>${name}</ui-button>`).join('')}</main>`,
    steps: click("locator('#book')"),
    touches: ['Book now'],
    patch: 'Book now',
  },
  'popup-and-second-page': {
    ...healed,
    before: { '': '<a href="form" target="_blank" is="open">Open</a>', form: booking },
    after: [['id="room"', 'id="cabin"']],
    steps: `const [popup] = await Promise.all([context.waitForEvent('page'), page.getByText('Open').click()]); await popup.locator('#room').fill('Twelve');`,
    touches: ['open', 'room'],
    patch: '#cabin',
  },
  'same-locator-on-each-screen': {
    ...healed,
    before: `<h1 id="title">Cabin</h1><button class="on" is="on" onclick="this.setAttribute('is', 'pay'); this.textContent = 'Review'; document.querySelector('h1').textContent = 'Meals'">Next</button>`,
    after: [['class="on"', 'class="forward"']],
    steps: `const on = page.locator('.on'); await on.click(); await on.click();`,
    touches: ['on', 'pay'],
    patch: '.forward',
  },
  'row-around-a-working-filter': {
    ...healed,
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines'], { row: 'sailor' }),
    steps: click("locator('.member', { has: page.getByText('Ines') }).locator('.edit')"),
    touches: ['edit Ines'],
    patch: "'.sailor', { has: page.getByText('Ines') }",
  },
  'state-is-kept': {
    ...healed,
    before: list(['Oslo', 'Kiel']),
    after: [['"stop"', '"leg"']],
    steps: "await expect(page.locator('.stop:not(:empty)')).toHaveCount(2);",
    patch: '.leg:not(:empty)',
  },
};
