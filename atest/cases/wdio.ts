import { booking, closes, crew, input, list, loads, modal } from './parts.js';

const book = "await $('#book').click();";
const renamed = { before: booking, after: [['id="book"', 'id="reserve"']] };
const healsBook = { ...renamed, wants: 'healed', touches: ['book'], patch: "$('#reserve')" };
const seesBook = { ...healsBook, touches: [] };
const reworded = { ...healsBook, after: [['Book now', 'Book Now']] };
const legs = { before: list(['Oslo', 'Kiel']), after: [['"stop"', '"leg"']], wants: 'healed', patch: "$$('.leg')" };
const rows = { before: crew(['Ines', 'Olu']), after: [['"edit"', '"change"']], wants: 'healed' };
const cookies = `<p>We use cookies.</p><button ${closes}>Accept</button><button is="no" ${closes}>Decline</button>`;

/** The renamed button's handler was `before`, and is `after`. */
const handler = (before, after) => ({
  before: booking.replace('is="book"', `is="book" onclick="${before}"`),
  after: [...renamed.after, [before, after]],
  steps: book,
  wants: 'failed',
  touches: ['book'],
});

export const SEARCHES = {
  chained: { ...healsBook, steps: book },
  'held-and-used-twice': {
    ...healsBook,
    steps:
      "const button = await browser.$('#book'); await button.waitForClickable(); await button.click(); await expect(button).toBeEnabled();",
  },
  'by-text': { ...reworded, steps: "await $('button=Book now').click();", patch: "$('button=Book Now')" },
  'by-name': { ...reworded, steps: "await $('aria/Book now').click();", patch: "$('aria/Book Now')" },
  'by-xpath': { ...healsBook, steps: `await $('//button[@id="book"]').click();`, patch: `'//button[@id="reserve"]'` },
  'by-link-text': {
    wants: 'healed',
    before: '<nav><a href="#fares" is="fares">Ferry fares</a> <a href="#ports">Ports</a></nav>',
    after: [['Ferry fares', 'Fares by ferry']],
    steps: "await $('=Ferry fares').click();",
    touches: ['fares'],
    patch: "$('=Fares by ferry')",
  },
  typed: {
    wants: 'healed',
    before: input('Room', 'name="room" is="room"') + input('Deck', 'name="deck"'),
    after: [['"room" is', '"cabin" is']],
    steps: `await $('[name="room"]').setValue('Twelve'); await expect($('[name="room"]')).toHaveValue('Twelve');`,
    touches: ['room'],
    patch: `$('[name="cabin"]').setValue('Twelve'); await expect($('[name="cabin"]'))`,
  },
  'in-a-getter': {
    ...healsBook,
    steps:
      "const form = { get submit() { return $('#book'); } }; await form.submit.waitForDisplayed(); await form.submit.click();",
  },
  'both-links-of-a-chain': {
    ...healsBook,
    after: [...renamed.after, ['"buttons"', '"button-row"']],
    steps: "await $('.buttons').$('#book').click();",
    patch: "$('.button-row').$('#reserve')",
  },
  'within-each-row': {
    ...rows,
    steps: "for (const row of await $$('tbody tr')) await row.$('.edit').click();",
    touches: ['edit Ines', 'edit Olu'],
    patch: "row.$('.change')",
  },
  'item-of-a-list': {
    ...rows,
    steps: "await $$('.edit')[1].click();",
    touches: ['edit Olu'],
    patch: "$$('.change')[1]",
  },
  'list-that-is-read-after-its-item': {
    ...legs,
    steps:
      "const stops = $$('.stop'); assert.equal(await stops[0].getText(), 'Oslo'); assert.deepEqual(await stops.map((stop) => stop.getText()), ['Oslo', 'Kiel']);",
  },
  'size-of-a-list': { ...legs, steps: "await expect($$('.stop')).toBeElementsArrayOfSize(2);" },
  'in-a-condition': { ...legs, steps: "await browser.waitUntil(async () => (await $$('.stop').length) === 2);" },
  'text-that-is-checked': { ...seesBook, steps: "await expect($('#book')).toHaveText('Book now');" },
  'asked-whether-it-shows': { ...seesBook, steps: "assert(await $('#book').isDisplayed());" },
  'in-a-command-of-its-own': {
    ...healsBook,
    steps: `browser.addCommand('press', async function () { await this.click(); }, { attachToElement: true });
  await (await $('#book')).press();`,
  },
  'in-what-a-navigation-gives-back': {
    ...healsBook,
    steps:
      "const page = await browser.url(await browser.getUrl()); await (page?.$ ? page : browser).$('#book').click();",
  },
  'after-a-new-session': {
    ...healsBook,
    steps: `const url = await browser.getUrl(); await browser.reloadSession(); await browser.url(url); ${book}`,
  },
};

export const OBSTACLES = {
  'another-write-after-a-heal': {
    ...handler("fetch('/api', { method: 'PUT' })", "fetch('/api', { method: 'DELETE' })"),
    says: /now sends DELETE \/api, where the green run had PUT \/api/,
  },
  'intercepted-click': {
    wants: 'healed',
    before: booking,
    after: booking + modal(cookies, ''),
    steps: book,
    touches: ['no', 'book'],
    says: /^overlay: Dismissed/,
  },
  'covered-while-it-is-waited-for': {
    wants: 'healed',
    before: booking,
    after: booking + modal(cookies, ''),
    steps: `await $('#book').waitForClickable(); ${book}`,
    touches: ['no', 'book'],
    says: /^overlay: Dismissed/,
  },
  'slow-request': {
    wants: 'healed',
    before: '<h1>Report</h1><button id="go" is="go">Go</button>',
    after: loads(4000, '<button id="go" is="go">Go</button>'),
    steps: "await $('#go').click();",
    touches: ['go'],
    says: /^timing: .*GET \/api was under way/,
  },
  'slow-request-and-a-timeout-that-is-required': {
    wants: 'failed',
    before: '<h1>Report</h1><button id="go">Go</button>',
    after: loads(9000, '<button id="go">Go</button>'),
    steps: "await $('#go').waitForExist({ timeout: 400, timeoutMsg: 'No way to go' });",
    says: /^timing/,
    error: /^No way to go/,
  },
  'page-that-throws': {
    wants: 'failed',
    before: booking,
    after: '<h1>Your booking</h1><script>render()</script>',
    steps: book,
    says: /The page threw "render is not defined"/,
    error: /^Can't call click on element with selector "#book" because element wasn't found/,
  },
  'dialog-that-the-test-answers': {
    wants: 'passed',
    after: `<button id="go" is="go" onclick="this.textContent = confirm('Sure?')">Go</button>`,
    steps: `browser.once('dialog', (dialog) => dialog.accept()); await $('#go').click(); await expect($('#go')).toHaveText('true');`,
    touches: ['go'],
  },
};

/** Version 10 switches to a frame only with no BiDi. */
export const FRAMES = {
  'frame-and-its-content': {
    ...healsBook,
    before: { '': '<h1>Trip</h1><iframe id="form" title="Booking" src="form" height="400"></iframe>', form: booking },
    after: [['id="form"', 'id="booking-form"'], ...renamed.after],
    steps: `await browser.switchFrame($('#form')); ${book} await browser.switchFrame(null);`,
    patch: "$('#booking-form')",
  },
};

const passes = { ...renamed, wants: 'passed' };

export const LEFT_ALONE = {
  'dead-after-a-heal': {
    ...handler("this.after('Booked')", ''),
    says: /The click on "Book now" no longer changes the page/,
  },
  caught: { ...passes, steps: "try { await $('#book').getText(); } catch {}" },
  'caught-on-the-chain': { ...passes, steps: "await $('#book').waitForDisplayed().catch(() => {});" },
  'opted-out': { ...renamed, wants: 'failed', steps: "await withoutHealing(() => $('#book').getText());" },
  'question-that-decides-a-branch': { ...passes, steps: `if (await $('#book').isExisting()) ${book}` },
  'checked-to-be-missing': {
    wants: 'passed',
    before: '<h1>Log</h1><p class="saved">Draft</p>',
    after: '<h1>Log</h1><p class="saving-note">Draft</p>',
    steps: `await expect($('.saving')).not.toExist(); await $('.saving').waitForDisplayed({ reverse: true });
  await expect($$('.saving')).toBeElementsArrayOfSize(0);`,
  },
  'healed-and-then-checked-to-be-gone': {
    before: booking.replace('is="book"', `is="book" onclick="this.remove()"`),
    after: [...renamed.after, ['this.remove()', '']],
    wants: 'failed',
    steps: `${book} await expect($('#book')).not.toExist();`,
    touches: ['book'],
    says: /is now \$\('#reserve'\)/,
  },
  'list-that-has-lost-an-item': {
    before: list(['Oslo', 'Kiel', 'Riga']),
    after: list(['Oslo', 'Riga'], 'leg'),
    wants: 'failed',
    steps: "await expect($$('.stop')).toBeElementsArrayOfSize(3);",
    says: /The page has 2 of/,
  },
  'list-to-click-in-another-order': {
    wants: 'failed',
    before: crew(['Ines', 'Olu']),
    after: crew(['Olu', 'Ines'], { edit: 'change' }),
    steps: "await $$('.edit')[0].click();",
    says: /has other items, or another order/,
  },
  'checked-by-a-part-of-its-text-and-then-clicked': {
    wants: 'failed',
    before: booking,
    after: [...renamed.after, ['Book now', 'Book later']],
    steps: "const button = await $('#book'); await expect(button).toHaveText(/Book/); await button.click();",
    says: /^locator-drift: The "Book now" button .* now reads "Book later"/,
  },
  'other-text': {
    wants: 'failed',
    before: '<p id="total">Total: 12</p>',
    after: [['12', '13']],
    steps: "await expect($('#total')).toHaveText('Total: 12');",
    says: /^assertion-drift: The page shows/,
  },
  'held-before-another-came-first': {
    wants: 'healed',
    before: `${crew(['Ines'])}<button id="add" is="add" onclick="const [row] = document.querySelector('tbody').rows; row.insertAdjacentHTML('beforebegin', row.outerHTML.replaceAll('Ines', 'Olu'))">Add</button>`,
    after: [['"member"', '"mate"']],
    steps: "const row = await $('.member'); await $('#add').click(); await row.$('.drop').click();",
    touches: ['add', 'drop Ines'],
    patch: '.mate',
  },
  'alert-with-no-bidi': {
    wants: 'passed',
    after: `<button id="go" is="go" onclick="this.textContent = confirm('Sure?')">Go</button>`,
    steps: "await $('#go').click(); await browser.acceptAlert(); await expect($('#go')).toHaveText('true');",
    touches: ['go'],
  },
};
