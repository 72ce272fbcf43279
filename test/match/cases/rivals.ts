import { booking, COUNT, crew, hasText, input, labelled, list, SHOWN, TEXT } from './parts.js';

const line = (label, id) => `<div class="line"><span>${label}</span><span id="${id}">$20.00</span></div>`;
const board = (todo, shipped) =>
  `<section id="todo"><h2>To do</h2>${todo}</section><section id="shipped"><h2>Shipped</h2>${shipped}</section>`;
const JOB = '<p class="job">Paint hull</p>';
const TOP_LINK = '<a id="top" href="#help">Help</a>';

/** The element is gone or hidden and something like it is left, or it is now there twice. */
export const RIVALS = {
  propose: {
    'now-twice': [
      '#save',
      'click',
      '<button id="save">Save</button>',
      { '<button id="save">Save</button>': '<button is>Save</button><button>Save</button>' },
    ],
  },
  refuse: {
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
    'now-hidden': ['#save', 'click', '<button id="save">Save</button>', { 'id="save"': 'id="keep" hidden' }],
    'button-gone': ['#book', 'click', booking(), { '<button  id="book" class="cta">Book now</button>': '' }],
    'only-its-heading-is-left': ['#book', 'click', booking(), '<h1>Your booking</h1>'],
    'field-with-a-counted-id': [
      labelled('Room'),
      'fill',
      input('Guest', 'id="f-1"') + input('Room', 'id="f-2"') + input('Deck', 'id="f-3"'),
      input('Guest', 'id="f-1"') + input('Deck', 'id="f-2"'),
    ],
    'button-gone-from-its-row': [
      `tr >> ${hasText('Olu')} >> .edit`,
      'click',
      crew(['Ines', 'Olu'], { marked: 'Olu' }),
      { '<button is class="edit">Edit</button>': '' },
    ],
    'only-the-footer-has-the-link': [
      '#top',
      'click',
      `<header>${TOP_LINK}</header><footer><a href="#help">Help</a></footer>`,
      { [TOP_LINK]: '' },
    ],
    'sum-gone-beside-an-equal-one': [
      '#sum',
      TEXT,
      `<h1>Fare</h1>${line('Cabin', 'cabin')}${line('To pay', 'sum')}`,
      `<h1>Fare</h1>${line('Cabin', 'base')}`,
    ],
    'item-moved-to-another-column': ['#shipped .job', SHOWN, board('', JOB), board(JOB, '')],
    'list-emptied-beside-another': ['.stop', COUNT, list(['Oslo', 'Kiel']), list([])],
  },
};
