import { booking, COUNT, input, list, SHOWN, TEXT } from './parts.js';

const tasks = (names) => `<h1>Chores</h1><ul><li is class="${names}">Sweep</li><li is class="${names}">Cook</li></ul>`;
const bar = (names) => `<h1>Join</h1><div is class="${names}" style="height: 9px"></div>`;

/** A locator asks for a state or a variant, which an assertion then checks by finding its element. */
export const STATES = {
  heal: {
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
    'class-of-a-named-button': [
      '.btn.primary',
      SHOWN,
      '<button is class="btn primary">Pay</button>',
      { primary: 'cta' },
    ],
    'state-is-kept': ['.stop:not(:empty)', COUNT, list(['Oslo', 'Kiel']), { '"stop"': '"leg"' }],
  },
  refuse: {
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
    'state-class-lost': [
      '.tab.active',
      TEXT,
      '<a class="tab active" href="#a">Cabin</a><a class="tab" href="#b">Meals</a>',
      { 'tab active': 'tab' },
    ],
    'state-attribute-lost': [
      '[data-status=shipped]',
      SHOWN,
      '<div id="job" data-status="shipped">Parcel</div>',
      { shipped: 'returned' },
    ],
    'state-class-of-the-others': [
      '.afloat',
      TEXT,
      '<p class="job afloat">Ketch</p><p class="job docked">Sloop</p>',
      { afloat: 'docked' },
    ],
    'message-is-another': [
      '.good-news',
      SHOWN,
      '<p id="note" class="good-news">All aboard</p>',
      '<p id="note" class="bad-news">Trip called off</p>',
    ],
    'state-lost-in-an-xpath': [
      '//button[@id="book" and @disabled]',
      SHOWN,
      booking().replace('id="book"', 'id="book" disabled'),
      { ' disabled': '' },
    ],
    'value-that-a-locator-checks': [
      'input[value="2"]',
      SHOWN,
      input('Guests', 'id="guests" value="2"'),
      { '"2"': '"3"' },
    ],
    'app-never-ready': [
      '[data-live=true] h1',
      'waitForSelector',
      '<div class="app mounted" data-live="true"><h1>Fleet</h1></div>',
      { true: 'false' },
    ],
  },
};
