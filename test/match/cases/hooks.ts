import { booking, input, mark, text } from './parts.js';

const trips =
  '<h1>Trips</h1><ul><li data-id="41">Oslo <button is>Edit</button></li><li data-id="42">Rome <button>Edit</button></li></ul>';
const pager = (marked) =>
  `<nav aria-label="Pages">${Object.entries({ prev: '‹', one: '1', two: '2', three: '3', next: '›' })
    .map(([key, text]) => `<a ${mark(text === marked)} href="#" class="pg" id="pg-${Number(text) || key}">${text}</a>`)
    .join(' ')}</nav>`;
const tabs = `<div role="tablist">${['Cabin', 'Meals', 'Extras'].map((name, index) => `<button ${mark(name === 'Meals')} role="tab" id="radix-1-${index}">${name}</button>`).join('')}</div>`;
const talk = (key) => [
  `[data-${key}="2207"] button`,
  'click',
  `<h1>Talks</h1><div data-${key}="2207"><button>Withdraw</button></div>`,
  { 2207: '2208' },
];

/** An id, a class or an attribute has another value: is it a new name, or the name of another item? */
export const HOOKS = {
  heal: {
    'counter-of-a-framework': ['#send-1234', 'click', '<button is id="send-1234">Send</button>', { 1234: '9876' }],
    'name-of-a-release': ['#old-mail', 'fill', input('Email', 'is id="old-mail"'), { old: 'new' }],
    'verb-in-an-id': [
      '#open-menu',
      'click',
      '<button is id="open-menu">Menu</button>',
      { 'open-menu': 'menu-trigger' },
    ],
    'counted-field': ['#mail-1', 'fill', input('Email', 'is id="mail-1"'), { '-1': '-7' }],
    'new-term': [
      '#user-mail',
      'fill',
      `<h1>User details</h1>${input('Email', 'is id="user-mail"')}`,
      { User: 'Member', user: 'member' },
    ],
    'rows-seeded-again': ['[data-id="41"] button', 'click', trips, { '"4': '"7' }],
    'id-renamed': ['#book', 'click', booking('book'), { 'id="book"': 'id="reserve"' }],
    'name-attribute-renamed': ['[name=room]', 'fill', booking('room'), { 'name="room"': 'name="stay[room]"' }],
    'arrow-of-a-pager': ['#pg-next', 'click', pager('›'), { pg: 'page-link' }],
    'number-of-a-pager': ['#pg-2', 'click', pager('2'), { pg: 'page-link' }],
    'generated-ids-of-tabs': ['#radix-1-1', 'click', tabs, { 'radix-1-': 'radix-r7q2k-' }],
    'test-id-attribute-replaced': [
      '[data-test="go"]',
      'click',
      '<button is data-test="go">Go</button><button data-test="stop">Stop</button>',
      { 'data-test=': 'data-testid=' },
    ],
    'bar-of-a-chart': [
      '.bar[data-month=feb]',
      'click',
      `<svg width="200" height="100">${['jan', 'feb'].map((month, index) => `<rect ${mark(month === 'feb')} class="bar" data-month="${month}" x="${50 * index}" width="40" height="80"/>`).join('')}</svg>`,
      { '"bar"': '"column"' },
    ],
    'day-of-this-month': [
      `.dp-day:not(.dp-outside) >> ${text('28')}`,
      'click',
      '<table><tr><td class="dp-day dp-outside">28<td class="dp-day">1<td class="dp-day">2<tr><td class="dp-day">27<td is class="dp-day">28<td class="dp-day">29</table>',
      { 'dp-': 'picker-' },
    ],
    'japanese-page': [
      '.yoyaku',
      'click',
      '<h1>予約</h1><button is class="yoyaku">予約する</button><button class="modoru">戻る</button>',
      { yoyaku: 'b1', modoru: 'b2' },
    ],
  },
  propose: {
    'version-in-an-address': ['[href="/v1/help"]', 'click', '<a is href="/v1/help">Help</a>', { v1: 'v2' }],
    'other-author': ['[data-owner="ines"]', 'click', '<button is data-owner="ines">Open</button>', { ines: 'olu' }],
    'link-goes-elsewhere': [
      'a[href="/tides"]',
      'click',
      '<h1>Harbour</h1><a is href="/tides">Tides</a>',
      { '/tides': '/old-tides' },
    ],
  },
  refuse: {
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
    'arrow-turned': ['.go-left', 'click', '<button class="go-left">*</button>', { left: 'right' }],
    'another-session-in-its-place': talk('session'),
    'another-author-in-its-place': talk('author'),
  },
};
