import { booking, byRole, COUNT, crew, hasText, list, mark, modal, SHOWN, sections, TEXT, text } from './parts.js';

const tiles = (names, prefix, marked) =>
  names
    .map(
      (name) =>
        `<div class="${prefix}"><div class="${prefix}-title">${name}</div><span ${mark(marked === `price ${name}`)} class="${prefix}-price">$${name.length}.00</span><button ${mark(marked === `add ${name}`)} class="${prefix}-add">Add</button></div>`,
    )
    .join('');
const ropeTile = (part, action) => [
  `.item >> ${hasText('Rope')} >> .item-${part}`,
  action,
  tiles(['Rope', 'Anchor'], 'item'),
  tiles(['Anchor', 'Compass', 'Rope'], 'tile', `${part} Rope`),
];
const stores = (where) =>
  `<h1>Stores</h1>${['aboard', 'ashore'].map((id) => `<section id="${id}"><h2>Goods ${id}</h2><ul>${id === where ? '<li>Rope</li>' : ''}</ul></section>`).join('')}`;
const fare = (label, id) => `<h1>Fare</h1><div class="line"><span>${label}</span><span id="${id}">$20.00</span></div>`;
const figures = (name, open, closed) =>
  `<div class="${name}"><b is data-testid="${name}-Open">${open}</b><p>Open</p></div><div class="${name}"><b data-testid="${name}-Closed">${closed}</b><p>Closed</p></div>`;
const PAIR = crew(['Ines', 'Olu']);

/** Where an element is: its row, position, section, dialog and container. */
export const PLACES = {
  heal: {
    'list-renamed': ['.stop', COUNT, list(['Oslo', 'Rome', 'Riga']), { stop: 'halt' }],
    'row-and-button-both': [
      `.member >> ${hasText('Ines')} >> .edit`,
      'click',
      PAIR,
      crew(['Pia', 'Olu', 'Ines'], { edit: 'change', row: 'sailor', marked: 'Ines' }),
    ],
    'row-by-xpath': [
      '//tr[td[text()="Olu"]]//button[@class="edit"]',
      'click',
      PAIR,
      crew(['Olu', 'Ines'], { edit: 'change', marked: 'Olu' }),
    ],
    'row-by-position': [
      '.edit >> nth=1',
      'click',
      crew(['Ines', 'Olu', 'Pia'], { marked: 'Olu' }),
      { '"edit"': '"change"' },
    ],
    'table-became-cards': [
      `tr >> ${hasText('Ines')} >> ${byRole('Edit')}`,
      'click',
      PAIR,
      `<h1>Crew</h1>${['Olu', 'Ines'].map((name) => `<article class="card"><h3>${name}</h3><p>Mate</p><button ${mark(name === 'Ines')}>Edit</button><button>Remove</button></article>`).join('')}`,
    ],
    'price-of-a-tile': ropeTile('price', TEXT),
    'button-of-a-tile': ropeTile('add', 'click'),
    'last-of-a-list': [
      '.stop >> nth=-1',
      TEXT,
      list(['Oslo', 'Kiel', 'Riga']),
      list(['Oslo', 'Kiel', 'Riga'], 'leg', 'Riga'),
    ],
    // The heal finds the element, and the assertion then fails on its value.
    'list-with-an-extra-item': ['.stop', COUNT, list(['Oslo', 'Kiel']), list(['Oslo', 'Kiel', 'Kiel'], 'leg')],
    'figures-swapped': [
      'internal:testid=[data-testid="stat-Open"s]',
      TEXT,
      figures('stat', 4, 7),
      figures('kpi', 7, 4),
    ],
  },
  propose: {
    'clock-in-a-pane-of-the-layout': [
      '.more',
      'click',
      '<h1>Watch</h1><div class="pane"><span>Off duty</span><p>Nothing to report</p></div><div class="pane"><span>Glass 1</span><button is class="more">Options</button></div><div class="pane"><span>Wind</span><p>Calm</p></div>',
      { 'Glass 1': 'Glass 2', 'class="more"': 'class="extra"' },
    ],
    'under-another-heading': [
      '#go',
      'click',
      '<h1>Trips</h1><h2>Bag</h2><button is id="go">Open</button>',
      { Bag: 'Kit', ' id="go"': '' },
    ],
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
  },
  refuse: {
    'answer-in-a-new-dialog': [
      '#save',
      'click',
      '<div><button id="save">Save</button></div>',
      { '<div>': '<div role="dialog" aria-label="Keep this search?">', ' id="save"': '' },
    ],
    'row-gone': ['tr:nth-child(2) .edit', 'click', crew(['Ines', 'Olu']), { Olu: 'Mei', '"edit"': '"change"' }],
    'text-of-its-scope-gone': ['tr:has-text("Olu") button.edit', 'click', crew(['Olu']), { Olu: 'Mei' }],
    'first-is-now-second': [
      '.stop >> nth=0',
      TEXT,
      list(['Oslo', 'Rome']),
      { '<ol>': '<ol><li class="stop">Riga</li>', stop: 'halt' },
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
    'item-has-left-its-list': [
      '#cart .name',
      TEXT,
      '<ul id="cart"><li><b class="name">Tent</b></li></ul>',
      { '<li>': '</ul><ul id="later"><li>' },
    ],
    'deletes-something-else': [
      '#drop',
      'click',
      '<div><p>Hello</p><button id="drop">Delete</button></div>',
      { '<button id="drop">': '</div><div class="risk"><p>Your account</p><button>' },
    ],
    'section-gone': ['#Work-save', 'click', sections('Home', 'Work'), sections('Home')],
    'section-replaced': ['#Work-street', 'fill', sections('Home', 'Work'), sections('Home', 'Holiday')],
    'only-row-is-another': ['.edit', 'click', crew(['Ines']), crew(['Olu'], { edit: 'change' })],
    'dialog-is-another': [
      '.yes',
      'click',
      modal('<h2>Archive the trip?</h2><button class="yes">Yes</button>'),
      modal('<h2>Delete the trip?</h2><button class="ok">Yes</button>'),
    ],
    'sum-replaced-by-an-equal-one': ['#sum', TEXT, fare('To pay', 'sum'), fare('Refund', 'refund')],
    'content-landed-in-another-container': [
      `#aboard >> ${text('Rope')}`,
      SHOWN,
      stores('aboard'),
      stores('ashore').replace('id="aboard"', 'id="on-board"'),
    ],
    'list-out-of-order': ['.stop >> nth=0', TEXT, list(['Oslo', 'Kiel']), list(['Kiel', 'Oslo'], 'leg')],
    'row-out-of-order-by-xpath': ['//tbody/tr[1]/td[text()="Ines"]', SHOWN, PAIR, crew(['Olu', 'Ines'])],
    'match-out-of-order-by-xpath': [
      '(//li[@class="stop"])[2]',
      TEXT,
      list(['Oslo', 'Kiel']),
      list(['Kiel', 'Oslo'], 'leg'),
    ],
    'cell-changed-in-an-xpath': [
      '//tr[td[1]="Olu" and td[2]="Mate"]//button[1]',
      'click',
      crew(['Olu']),
      { Mate: 'Cook' },
    ],
  },
  proposeOrRefuse: {
    'same-answer-to-another-offer': [
      '#accept',
      'click',
      `${booking()}<div class="cookies">We use cookies <button id="accept">Accept</button></div>`,
      `${booking()}<div class="offer">Add insurance for the trip <button is id="insure">Accept</button></div>`,
    ],
  },
};
