// Changes that the matcher alone decides. Each is `[selector, action, page, edits]`, and with no edits the page is the
// new one and there is no record. What should be found has the attribute `is`. After a change here, run
// `npx playwright test snapshots --update-snapshots`.
import { crew, input, list } from '../../atest/cases/parts.js';
import { UPGRADED, UPGRADED_AND_BROKEN } from './upgrades.js';

const [SHOWN, TEXT, COUNT] = ['to.be.visible', 'to.have.text', 'to.have.count'];
const named = (name, role = 'button') => `role=${role}[name="${name}"]`;
const labelled = (label) => `internal:label="${label}"i`;
const reworded = (was, now, action, selector, page) => [selector(was), action, page(was), { [was]: now }];
const button = (was, now) =>
  reworded(was, now, 'click', named, (name) => `<h1>Trip</h1><button is id="act">${name}</button>`);
const field = (was, now) => reworded(was, now, 'fill', labelled, (label) => input(label, 'is id="entry"'));
const tasks = (names) => `<h1>Chores</h1><ul><li is class="${names}">Sweep</li><li is class="${names}">Cook</li></ul>`;
const bar = (names) => `<h1>Join</h1><div is class="${names}" style="height: 9px"></div>`;
const trips =
  '<h1>Trips</h1><ul><li data-id="41">Oslo <button is>Edit</button></li><li data-id="42">Rome <button>Edit</button></li></ul>';

export const REFUSED = {
  'number-that-the-page-shows': [
    '#cancel-1041',
    'click',
    '<p>Order 1041 <button id="cancel-1041">Cancel</button></p>',
    { 1041: '1042' },
  ],
  'number-of-another-screen': [
    '#next-2',
    'click',
    'Card <button id="next-2">Next</button>',
    { 'next-2': 'next-1', Card: 'Name' },
  ],
  'word-that-the-page-shows': [
    '#qty-tent',
    'fill',
    `<h1>Bag</h1><div>tent${input('Quantity', 'id="qty-tent"')}</div>`,
    { tent: 'stove' },
  ],
  'other-address': ['#billing-street', 'fill', input('Street', 'id="billing-street"'), { billing: 'shipping' }],
  'other-form': ['#register-mail', 'fill', input('Email', 'id="register-mail"'), { register: 'login' }],
  'other-key': [
    '[data-order="1041"] button',
    'click',
    '<div data-order="1041"><button>Refund</button></div>',
    { 1041: '1042' },
  ],
  'other-day': ['[data-date="2031-03-14"]', 'click', '<div data-date="2031-03-14">14</div>', { '-03': '-04' }],
  'other-id-in-an-address': ['[href="/users/7"]', 'click', '<a href="/users/7">Open</a>', { 7: '8' }],
  'other-theme': ['.theme-dark h1', TEXT, '<div class="theme-dark"><h1>Home</h1></div>', { dark: 'light' }],
  'other-colour-around-its-text': [
    '.tag-green',
    SHOWN,
    '<div class="tag tag-green"><span>Ferry</span></div>',
    { green: 'red' },
  ],
  'other-layout': [
    '.show-grid',
    SHOWN,
    '<div class="files show-grid"><p>a.txt</p><p>b.txt</p></div>',
    { grid: 'table' },
  ],
  'other-rating': ['.stars-4', SHOWN, bar('stars stars-4'), { '-4': '-3' }],
  'signed-out': ['.logged-in nav', SHOWN, '<div class="logged-in"><nav>Home</nav></div>', { '-in': '-out' }],
  'other-priority': ['.rank-high', COUNT, tasks('task rank-high'), { high: 'low' }],
  skeletons: ['.card', COUNT, bar('card') + bar('card'), { card: 'card-skeleton' }],
  'broken-player': ['.player', SHOWN, bar('player'), { player: 'film player-error' }],
  'tab-no-longer-active': ['.active-tab', TEXT, '<p class="active-tab">Map</p>', { 'active-tab': 'plain-tab' }],
  'field-no-longer-wrong': ['.error', TEXT, '<p class="field error">Date</p>', { error: 'touched' }],
  'message-in-another-tone': ['.success-text', TEXT, '<p class="success-text">Booking 7</p>', { success: 'warning' }],
  'job-in-a-state-with-no-known-word': ['.failed', TEXT, '<p class="failed">Deploy</p>', { failed: 'running' }],
  'item-in-another-list': [
    '#selected-stops li',
    TEXT,
    '<ul id="selected-stops"><li>Oslo</li></ul>',
    { selected: 'spare' },
  ],
  'qualifier-lost': ['.task.urgent', COUNT, tasks('task urgent'), { ' urgent': '' }],
  'qualifier-swapped': ['.chip.premium', SHOWN, '<span class="chip premium">Member</span>', { premium: 'basic' }],
  'no-longer-required': ['input[required]', SHOWN, input('Email', 'required'), { required: '' }],
  'flag-lost': ['[data-verified]', SHOWN, '<p class="owner" data-verified>Ines</p>', { ' data-verified': '' }],
  'only-mentioned': [
    '.hit',
    SHOWN,
    '<h1>Search</h1><div><p class="hit">tent</p></div>',
    { '<p class="hit">tent</p>': 'No results for <em>tent</em>' },
  ],
  'offers-a-wait': button('Book', 'Join the waitlist'),
  'offers-a-retry': button('Pay now', 'Try again'),
  'done-already': button('Approve', 'Approved'),
  'other-format': button('Export as PDF', 'Export as CSV'),
  'other-unit': field('Weight (kg)', 'Weight (lb)'),
  'other-option': reworded(
    'Norway',
    'Oman',
    'click',
    (name) => named(name, 'option'),
    (name) => `<p role="option" id="hit">${name}</p>`,
  ),
  'other-radio-button': [
    labelled('Express'),
    'check',
    input('Express', 'type="radio" id="first" value="fast"'),
    { Express: 'Economy', fast: 'slow' },
  ],
  'other-link-in-its-place': [
    named('Tent', 'link'),
    'click',
    '<a id="top" href="/tent">Tent</a>',
    { Tent: 'Stove', tent: 'stove' },
  ],
  'other-person': ['text=Ines Berg', 'click', '<div id="lead">Ines Berg</div>', { 'Ines Berg': 'Olu Eze' }],
  'answer-in-a-new-dialog': [
    '#save',
    'click',
    '<div><button id="save">Save</button></div>',
    { '<div>': '<div role="dialog" aria-label="Keep this search?">', ' id="save"': '' },
  ],
  'field-became-text': ['#qty', 'fill', input('Count', 'id="qty"'), { '<input id="qty">': '<b>2</b>' }],
  'now-a-password': ['#code', 'fill', input('Code', 'id="code"'), { 'id="code"': 'type="password"' }],
  'translation-key': button('Add to cart', 'cart.add'),
  'missing-value': button('Pay Ines', 'Pay undefined'),
  'opposite-verb': button('Follow', 'Unfollow'),
  'other-amount': ['text=Pay $20', 'click', '<button id="pay">Pay $20</button>', { 20: '90' }],
  'now-destroys': button('Save', 'Discard'),
  'arrow-turned': ['.go-left', 'click', '<button class="go-left">*</button>', { left: 'right' }],
  'row-gone': ['tr:nth-child(2) .edit', 'click', crew(['Ines', 'Olu']), { Olu: 'Mei', '"edit"': '"change"' }],
  'text-of-its-scope-gone': ['tr:has-text("Olu") button.edit', 'click', crew(['Olu']), { Olu: 'Mei' }],
  'first-is-now-second': [
    '.stop >> nth=0',
    TEXT,
    list(['Oslo', 'Rome']),
    { '<ol>': '<ol><li class="stop">Riga</li>', stop: 'halt' },
  ],
  'expected-text-reworded': [
    'text=Paid in full',
    SHOWN,
    '<p id="state">Paid in full</p>',
    { 'Paid in full': 'Settled' },
  ],
  'other-dialog': [
    '#yes',
    'click',
    '<div role="dialog" aria-label="Share trip"><button id="yes">Yes</button></div>',
    { 'Share trip': 'Newsletter', ' id="yes"': '' },
  ],
  'moved-to-the-footer': [
    '#help',
    'click',
    '<header><button id="help">Help</button></header>',
    { header: 'footer', ' id="help"': '' },
  ],
  'only-its-neighbour-is-left': [
    '#last',
    'fill',
    input('Given', 'id="first"') + input('Family', 'id="last"'),
    { [input('Family', 'id="last"')]: '' },
  ],
  'only-its-cell-is-left': [
    '.fare',
    TEXT,
    '<div class="cell" style="height: 20px"><b class="fare">Free</b></div>',
    { '<b class="fare">Free</b>': '' },
  ],
  'under-another-heading': [
    '#go',
    'click',
    '<h2>Bag</h2><button id="go">Open</button>',
    { Bag: 'Kit', ' id="go"': '' },
  ],
  'item-has-left-its-list': [
    '#cart .name',
    TEXT,
    '<ul id="cart"><li><b class="name">Tent</b></li></ul>',
    { '<li>': '</ul><ul id="later"><li>' },
  ],
  'now-hidden': ['#save', 'click', '<button id="save">Save</button>', { 'id="save"': 'id="keep" hidden' }],
  'other-words-with-no-record': ['#voucher', 'fill', input('Street', 'id="street"')],
  'state-with-no-record': ['.tab.active', 'click', '<button class="tab">Map</button>'],
  'deletes-something-else': [
    '#drop',
    'click',
    '<div><p>Hello</p><button id="drop">Delete</button></div>',
    { '<button id="drop">': '</div><div class="risk"><p>Your account</p><button>' },
  ],
};

/** Changes that look like those above, and are only new names. */
export const HEALED = {
  'counter-of-a-framework': ['#send-1234', 'click', '<button is id="send-1234">Send</button>', { 1234: '9876' }],
  'name-of-a-release': ['#old-mail', 'fill', input('Email', 'is id="old-mail"'), { old: 'new' }],
  'verb-in-an-id': ['#open-menu', 'click', '<button is id="open-menu">Menu</button>', { 'open-menu': 'menu-trigger' }],
  'state-that-the-button-says': [
    '.btn-ok',
    'click',
    '<button is class="btn btn-ok">OK</button>',
    { 'btn-ok': 'btn-confirm' },
  ],
  'tone-in-the-name-of-a-message': [
    '.error-text',
    TEXT,
    '<p is class="error-text">Pick a date</p>',
    { 'error-text': 'field-message' },
  ],
  'tone-of-a-clicked-button': [
    '.btn-danger',
    'click',
    '<button is class="btn btn-danger">Leave</button>',
    { danger: 'loud' },
  ],
  'state-in-the-name-of-a-text': [
    '.current-user',
    TEXT,
    '<p is class="current-user">Ines</p>',
    { 'current-user': 'account-name' },
  ],
  'state-in-another-form': [
    '.tab.active',
    TEXT,
    '<a is class="tab active">Map</a>',
    { ' active"': '" aria-selected="true"' },
  ],
  'counted-field': ['#mail-1', 'fill', input('Email', 'is id="mail-1"'), { '-1': '-7' }],
  'new-term': [
    '#user-mail',
    'fill',
    `<h1>User details</h1>${input('Email', 'is id="user-mail"')}`,
    { User: 'Member', user: 'member' },
  ],
  'rows-seeded-again': ['[data-id="41"] button', 'click', trips, { '"4': '"7' }],
  'colour-of-a-clicked-button': [
    '.btn-green',
    'click',
    '<button is class="btn btn-green">Save</button>',
    { green: 'blue' },
  ],
  'name-of-a-part': ['.busy-spinner', SHOWN, bar('busy-spinner'), { spinner: 'indicator' }],
  'name-of-a-message': [
    '#trip-confirmation',
    SHOWN,
    '<p is id="trip-confirmation">Thank you</p>',
    { confirmation: 'receipt' },
  ],
  'class-that-repeats-the-text': [
    '.note.welcome',
    SHOWN,
    '<p is class="note welcome">Welcome back</p>',
    { 'note welcome': 'note greeting' },
  ],
  'class-of-a-named-button': ['.btn.primary', SHOWN, '<button is class="btn primary">Pay</button>', { primary: 'cta' }],
  'label-respelt': [
    labelled('Email'),
    'fill',
    input('Email', 'is') + input('Phone', ''),
    { Email: 'E-mail address *' },
  ],
  'list-renamed': ['.stop', COUNT, list(['Oslo', 'Rome', 'Riga']), { stop: 'halt' }],
  'own-words-with-no-record': [
    '#first_name',
    'fill',
    input('Given', 'is id="firstName"') + input('Family', 'id="lastName"'),
  ],
  'button-reworded': button('Book', 'Reserve'),
  'field-reworded': field('ZIP code', 'Postcode'),
};

/** Changes that may be bugs, and matches with too little evidence. */
export const PROPOSED = {
  'icon-with-no-evidence': [
    '.glyph',
    'click',
    '<h1>Deck</h1><div><button is class="glyph" style="width: 20px; height: 20px"></button></div><p>Port side</p>',
    { glyph: 'mark' },
  ],
  'version-in-an-address': ['[href="/v1/help"]', 'click', '<a is href="/v1/help">Help</a>', { v1: 'v2' }],
  'unknown-words-added': button('Book', 'Reserve a seat'),
  'other-words': button('Deploy', 'Ship it'),
  'other-label': field('Street', 'Where you live'),
  'button-became-a-div': [
    'internal:role=button[name="Save"i]',
    'click',
    '<button is id="save">Save</button>',
    { button: 'div', 'id=': 'onclick="" style="cursor: pointer" id=' },
  ],
  'alert-became-plain-text': [
    'internal:role=alert',
    SHOWN,
    '<p is id="hint" role="alert">Choose a berth</p>',
    { ' role="alert"': '' },
  ],
  'alert-became-a-status': [
    'internal:role=alert',
    SHOWN,
    '<p is id="hint" role="alert">Choose a berth</p>',
    { 'role="alert"': 'role="status"' },
  ],
  'same-text-under-another-label': [
    'internal:role=button[name="Moor"i]',
    'click',
    '<button is class="go">Moor</button>',
    { 'class=': 'aria-label="Finish the trip" class=' },
  ],
  'other-author': ['[data-owner="ines"]', 'click', '<button is data-owner="ines">Open</button>', { ines: 'olu' }],
  'other-question': [
    '.yes',
    'click',
    '<div role="dialog" aria-label="Trip"><p>Keep the window seat?</p><button is id="yes" class="yes">Yes</button></div>',
    { 'window seat': 'insurance', 'class="yes"': '' },
  ],
  'scope-gone': [
    '#cart .name',
    TEXT,
    '<h1>Bag</h1><ul id="cart"><li><b is class="name">Tent</b></li></ul>',
    { '<ul id="cart">': '<p>For later</p><ol>', '</ul>': '</ol>' },
  ],
  'now-twice': [
    '#save',
    'click',
    '<button id="save">Save</button>',
    { '<button id="save">Save</button>': '<button is>Save</button><button>Save</button>' },
  ],
  'two-with-no-record': ['#save', 'click', '<button is>Save</button><button>Save</button>'],
};

export const CHANGES = { ...REFUSED, ...PROPOSED, ...HEALED, ...UPGRADED, ...UPGRADED_AND_BROKEN };
