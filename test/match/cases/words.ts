import { booking, byRole, input, labelled, named, SHOWN, text } from './parts.js';

const reworded = (was, now, action, selector, page) => [selector(was), action, page(was), { [was]: now }];
const button = (was, now) =>
  reworded(was, now, 'click', named, (name) => `<h1>Trip</h1><button is id="act">${name}</button>`);
const field = (was, now) => reworded(was, now, 'fill', labelled, (label) => input(label, 'is id="entry"'));
const alone = (name, attributes = '') =>
  `<h1>Fleet</h1><div><button is class="act" ${attributes}>${name}</button></div>`;
const command = (was, now, selector = byRole) =>
  reworded(
    was,
    now,
    'click',
    selector,
    (name) => `<h1>Berth 4</h1><p><button is id="main">${name}</button> <a href="#help">Help</a></p>`,
  );
const exactly = (words) => `internal:text="${words}"s`;
const CONFIRMED = '<p id="state">Trip confirmed</p>';

/** An element has other words: the same meaning, an unknown one, another one, or broken text. */
export const WORDS = {
  heal: {
    'label-respelt': [
      labelled('Email'),
      'fill',
      input('Email', 'is') + input('Phone', ''),
      { Email: 'E-mail address *' },
    ],
    'button-reworded': button('Book', 'Reserve'),
    'field-reworded': field('ZIP code', 'Postcode'),
    'synonym-with-no-id': [byRole('Book now'), 'click', booking('book'), { 'Book now': 'Reserve', 'id="book"': '' }],
    'words-of-its-context': command('Clean', 'Clean this berth', named),
    'filler-added': command('Next page', 'Go to next page', named),
    'count-in-a-name': [
      '.basket',
      'click',
      '<a is href="#basket" class="basket">Basket (2)</a> <a href="#help">Help</a>',
      { 'class="basket"': 'class="bag"', '(2)': '(3)' },
    ],
  },
  propose: {
    'asked-name-under-another-role': [
      'internal:role=button[name="Load"i]',
      'click',
      '<h1>Cargo</h1><div class="tools"><button is id="load-list">Load <span>Show choices</span></button></div><p>Ten crates</p>',
      '<h1>Cargo</h1><section><p>Crates aboard</p><table><tr><td>Tea</td></tr></table></section><footer><ul role="menubar"><li is role="menuitem" tabindex="0">Load</li></ul></footer>',
    ],
    'unknown-words-added': button('Book', 'Reserve a seat'),
    'other-words': button('Deploy', 'Ship it'),
    'other-label': field('Street', 'Where you live'),
    'same-text-under-another-label': [
      'internal:role=button[name="Moor"i]',
      'click',
      '<button is class="go">Moor</button>',
      { 'class=': 'aria-label="Finish the trip" class=' },
    ],
    'checkbox-with-another-tooltip': [
      '#pick',
      'check',
      '<p><input is type="checkbox" id="pick" title="Select boat"> <span>Heron</span></p>',
      { 'id="pick"': 'id="choose"', 'Select boat': 'Moored' },
    ],
    'same-id-with-an-unknown-verb': command('Moor', 'Scuttle'),
    'same-id-in-finnish': command('Tallenna', 'Poista'),
    'sole-submit-with-other-words': [
      byRole('Hold my cabin'),
      'click',
      `<form>${input('Guest', 'name="guest"')}<button is>Hold my cabin</button></form>`,
      { 'Hold my cabin': 'Charge my card' },
    ],
  },
  refuse: {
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
    'translation-key': button('Add to cart', 'cart.add'),
    'missing-value': button('Pay Ines', 'Pay undefined'),
    'opposite-verb': button('Follow', 'Unfollow'),
    'other-amount': ['text=Pay $20', 'click', '<button id="pay">Pay $20</button>', { 20: '90' }],
    'now-destroys': button('Save', 'Discard'),
    'expected-text-reworded': [
      'text=Paid in full',
      SHOWN,
      '<p id="state">Paid in full</p>',
      { 'Paid in full': 'Settled' },
    ],
    'same-id-opposite-verb': [
      exactly('Subscribe'),
      'click',
      alone('Subscribe', 'id="news"'),
      { Subscribe: 'Unsubscribe' },
    ],
    'same-id-destructive-verb': command('Keep draft', 'Discard draft'),
    'same-id-destructive-in-german': command('Speichern', 'Löschen'),
    'same-id-another-amount': command('Pay $20', 'Pay $90'),
    'same-id-another-person': command('Call Ines', 'Call Olu'),
    'same-id-now-sells': command('Export', 'Upgrade to export', exactly),
    'same-id-now-signs-in': command('My trips', 'Sign in'),
    'another-format-with-its-id': ['#csv', 'click', alone('Export as CSV', 'id="csv"'), { CSV: 'PDF', csv: 'pdf' }],
    'another-provider': [
      byRole('Continue with Google', 'link'),
      'click',
      '<a class="sso" href="#/auth/google">Continue with Google</a>',
      { google: 'github', Google: 'GitHub' },
    ],
    'radio-option-gone': [
      labelled('Ferry'),
      'check',
      ['Bus', 'Ferry', 'Train'].map((name) => input(name, `type="radio" name="by" value="${name}"`)).join(''),
      { Ferry: 'Plane' },
    ],
    'only-radio-option-gone': [
      labelled('Card'),
      'check',
      input('Card', 'type="radio" name="pay" value="card"'),
      { Card: 'Invoice', card: 'invoice' },
    ],
    'dotted-translation-key': command('Moor here', 'berth.actions.moorHere'),
    'template-hole': command('Moor here', 'Moor at {{berth}}'),
    'says-undefined': command('Moor here', 'undefined'),
    'garbled-letters': command('Moor here', 'MÃ¶Ã¶r hÃ©rÃ©'),
    'asserted-text-reworded': [text('Trip confirmed'), SHOWN, CONFIRMED, { confirmed: 'pending' }],
    'awaited-text-reworded': [text('Trip confirmed'), 'waitFor', CONFIRMED, { confirmed: 'pending' }],
    'neither-of-two-texts': [
      `${text('Trip booked')} >> internal:or=${JSON.stringify(text('Paid'))}`,
      SHOWN,
      '<button id="state">Trip booked</button>',
      { booked: 'pending' },
    ],
  },
  proposeOrRefuse: {
    'reworded-with-only-a-class': [byRole('Launch'), 'click', alone('Launch'), { Launch: 'Scuttle' }],
    'submit-now-does-something-else': [
      byRole('Book now'),
      'click',
      booking('book'),
      { 'id="book"': 'id="wait"', 'Book now': 'Join the waiting list' },
    ],
    'field-replaced-in-place': [
      '#phone',
      'fill',
      input('Phone', 'id="phone" class="box"'),
      input('Fax', 'is id="fax" class="box"'),
    ],
    'confirmation-field-left': [
      '#email',
      'fill',
      input('Email', 'id="email"'),
      input('Confirm email', 'is id="email-again"'),
    ],
    'box-with-words-of-its-own-before-the-same-note': [
      named('Ferries', 'checkbox'),
      'click',
      '<div><div role="checkbox" aria-checked="false">Ferries</div><p>More filters</p></div>',
      '<div><div is role="checkbox" aria-checked="false">Trains</div><p>More filters</p></div>',
    ],
    'another-consent-box': [
      '#terms',
      'check',
      input('I accept the terms', 'type="checkbox" id="terms"'),
      input('I accept marketing mail', 'is type="checkbox" id="ads"'),
    ],
  },
};
