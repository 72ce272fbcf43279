import { byRole, input, mark, ORIGIN, SHOWN, TEXT, text } from './parts.js';

const page = (html) =>
  `<header><a href="/">Tidewater</a> <a href="/help">Help</a></header><main><h1>Marina office</h1>${html}</main><footer>Open all year</footer>`;
/** The hook `tw-part` is renamed in every case that is made with this, so that the locator is stale. */
const rehooked = (action, html, edits = {}) => ['.tw-part', action, page(html), { 'tw-part': 'kit-part', ...edits }];

const chip = (was, now) =>
  rehooked('click', `<p><button is class="tw-part">${was}</button> <button>Clear</button></p>`, { [was]: now });

const TICK = 'M2 8L6 12L14 3';
const CROSS = 'M3 3L13 13M13 3L3 13';
const backup = (sign) => `<p>Last backup <span is class="tw-part">${sign}</span></p>`;
const drawn = backup(`<svg width="16" height="16"><path d="${TICK}" fill="none" stroke="black"/></svg>`);
const lamp = `<style>body { color: #111; background: #fff } a { color: #04c } .lamp { background: #1a4 }</style>
<p>Shore power <span is class="lamp tw-part" style="display: inline-block; width: 12px; height: 12px"></span></p>`;
const DARK_THEME = { 'color: #111; background: #fff': 'color: #eee; background: #123', '#04c': '#9cf', '#1a4': '#4d8' };
const CHART = '<canvas width="200" height="60"></canvas>';
const chart = `<h2>Depth</h2><div is class="tw-part" style="height: 60px">${CHART}</div>`;

const renew = (state = '') => `<p><button is class="tw-part" ${state}>Renew permit</button></p>`;
const callSign = (state = '') => input('Call sign', `is class="tw-part" ${state}`) + input('Flag', '');
const link = (href, words = 'Tide tables') => `<p><a is class="tw-part" href="${href}">${words}</a></p>`;
const byHref = (to) => ['a[href="/tides"]', 'click', page(link('/tides')), { '"/tides"': `"${to}"` }];
const PHOTO = '<img is class="tw-part" src="/photos/ketch.png" alt="Your boat" width="60" height="40">';

const boats = (names, hook) =>
  page(
    `<ul>${names.map((name) => `<li><a ${mark(name === 'Sea Otter')} class="${hook}" href="#show">${name}</a></li>`).join('')}</ul>`,
  );
const seaOtter = (selector, names) => [
  selector,
  'click',
  boats(['Blue Heron', 'Sea Otter', 'Wanderer'], 'boat'),
  boats(names, 'vessel'),
];
const OTTER = '.boat:has-text("Sea Otter")';

const toggle = (attributes, was, now) => [
  `internal:label="${was}"s`,
  'check',
  page(input(was, `is type="checkbox" name="notify" ${attributes}`) + input('Share my position', 'type="checkbox"')),
  { [was]: now },
];
const berths = (was, now) => [
  `internal:role=option[name="${was}"s]`,
  'click',
  page(
    `<ul role="listbox" aria-label="Berth"><li role="option">Visitors' quay</li><li is role="option" id="second">${was}</li></ul>`,
  ),
  { [was]: now },
];
const label = (was, now) => [
  `internal:label="${was}"s`,
  'fill',
  page(input(was, 'is id="entry" name="entry"') + input('Flag', 'name="flag"')),
  { [was]: now },
];
const linkWords = (was, now) => [byRole(was, 'link'), 'click', page(link('/page/7', was)), { [was]: now }];

const rebuilt = (html) => ['#renew', 'click', page('<p><button id="renew">Renew permit</button></p>'), page(html)];

const fuel = (caption, hook) =>
  `<div><h2>${caption}</h2><p>Diesel and petrol, from the south quay.</p>${input('Litres', 'name="litres"')}<button ${hook}>Request</button></div>`;
const LAUNDRY = '<div><h2>Laundry</h2><p>Tokens are sold here.</p><button>Request</button></div>';
const setting = (words, control) => `<div class="setting"><span>${words}</span> ${control}</div>`;
const settings =
  setting('Lights go out after midnight', '<button is class="tw-part">Change timer</button>') +
  setting('The gate code is sent by mail', '<button>Resend code</button>');
const owners = (names) =>
  `<table>${names.map((name, row) => `<tr><td>${name}</td><td><button ${row ? 'class="tw-part"' : ''}>Invoice</button></td></tr>`).join('')}</table>`;

const ligature = (name) => `<span class="material-icons">${name}</span>`;
const tools = (words) =>
  `<p><button is class="tw-part">${ligature('print')}${words}</button> <button>${ligature('share')}</button></p>`;

const CELLS = {
  Boat: 'Wanderer',
  Length: '11 m',
  Berth: '<button is>Change</button>',
  Owner: '<button>Change</button>',
};
const columns = (...heads) =>
  page(
    `<table><thead><tr>${heads.map((head) => `<th>${head}</th>`).join('')}</tr></thead><tbody><tr>${heads.map((head) => `<td>${CELLS[head]}</td>`).join('')}</tr></tbody></table>`,
  );
const berthCell = (...heads) => [
  'td:nth-child(2) button',
  'click',
  columns('Boat', 'Berth', 'Owner'),
  columns(...heads),
];

const WANDERER = '<li is>Wanderer</li>';
const arrivals = (html) => [
  `#arrived >> ${text('Wanderer')}`,
  SHOWN,
  page(`<h2>Arrived</h2><ul id="arrived"><li>Blue Heron</li>${WANDERER}</ul><p>Updated hourly</p>`),
  page(html),
];

const QUESTION = '<h2>Release the berth?</h2><p>Another boat may take it.</p>';
const release = (html) => [
  '#release',
  'click',
  page(`<div role="dialog">${QUESTION}<button id="release">Release</button><button>Keep</button></div>`),
  page(html),
];

/** What may differ in an element that heals, and what must hold. Each bug has a harmless twin under `heal`. */
export const SAME_ELEMENT = {
  heal: {
    'component-hides-its-children': [
      '#go',
      'click',
      page('<p><button is id="go">Cast off</button></p>'),
      page(
        `<p id="host"><button is>Cast off</button></p><script>Object.defineProperty(host, 'firstChild', { value: null })</script>`,
      ),
    ],
    'new-column-before-its-cell': [
      '#heron > :nth-child(2) a',
      'click',
      page(
        '<table><tr><th>Boat<th>Berth<tr id="heron"><td>Blue Heron<td><a is href="#b">4</a><tr><td>Wanderer<td><a href="#b">7</a></table>',
      ),
      { '<th>Berth': '<th>Flag<th>Berth', 'Heron<td>': 'Heron<td>None<td>', 'Wanderer<td>': 'Wanderer<td>None<td>' },
    ],
    'input-hidden-behind-its-label': [
      '#agree',
      'check',
      page('<p><input id="agree" name="terms" type="checkbox"><label for="agree">Harbour rules read</label></p>'),
      page(
        '<p><input id="terms" name="terms" type="checkbox" hidden><label is for="terms">Harbour rules read</label></p>',
      ),
    ],
    'comparison-respaced': chip('Draught &lt; 2 m', 'Draught&lt;2 m'),
    'plus-respaced': chip('+1 night', '+ 1 night'),
    'price-in-capitals-with-a-full-stop': chip('Top up €20', 'TOP UP €20.'),
    'drawn-tick-kept': rehooked(SHOWN, drawn),
    'written-tick-kept': rehooked(SHOWN, backup('✓')),
    'colour-kept': rehooked(SHOWN, lamp),
    'colour-changed-with-the-theme': rehooked(SHOWN, lamp, DARK_THEME),
    'chart-in-a-new-wrapper': rehooked(SHOWN, chart, { [CHART]: `<div>${CHART}</div>` }),
    'button-still-enabled': rehooked(SHOWN, renew()),
    'button-still-disabled': rehooked(SHOWN, renew('disabled')),
    'field-still-read-only': rehooked(SHOWN, callSign('readonly')),
    'link-still-leads-somewhere': rehooked(SHOWN, link('/tides')),
    'address-gained-its-own-origin': byHref(`${ORIGIN}/tides`),
    'link-still-to-the-other-site': rehooked('click', link('https://charts.test/tides')),
    'picture-kept-its-source': rehooked(SHOWN, PHOTO),
    'shared-href-in-another-order': seaOtter(OTTER, ['Sea Otter', 'Wanderer', 'Blue Heron']),
    'checkbox-in-another-case': toggle('', 'Warn me by mail', 'Warn Me By Mail.'),
    'option-in-another-case': berths('North pontoon', 'North Pontoon'),
    'label-in-another-case': label('Home Port', 'Home port'),
    'same-name-and-a-telling-word': label('Arrival notes', 'Notes on arrival'),
    'same-target-and-a-telling-word': linkWords('Mooring fees', 'Fees for mooring'),
    'role-kept-on-another-tag': rebuilt('<div is role="button" tabindex="0">Renew permit</div>'),
    'guessed-heading-reworded': [
      '#fuel',
      'click',
      page(fuel('Fuel dock', 'id="fuel"') + LAUNDRY),
      page(fuel('Filling up', 'is') + LAUNDRY),
    ],
    'guessed-row-reworded': rehooked('click', settings, {
      'Lights go out after midnight': 'Pontoon lamps switch off at night',
    }),
    'hint-of-a-field-reworded': rehooked(
      'fill',
      setting('As painted on the hull', '<input is class="tw-part" aria-label="Boat name">') +
        setting('Two letters', '<input aria-label="Flag">'),
      { 'As painted on the hull': 'Copy it from your papers' },
    ),
    'ligature-became-a-drawing': rehooked('click', tools(' Receipt'), {
      [ligature('print')]: `<svg width="16" height="16"><path d="M2 5H14V12H2Z"/></svg>`,
    }),
    'ligature-renamed-beside-its-words': rehooked('click', tools(' Receipt'), { '>print<': '>local_printshop<' }),
    'new-column-before-it': berthCell('Boat', 'Length', 'Berth', 'Owner'),
    'list-rebuilt-under-its-heading': arrivals(
      `<h2>Arrived</h2><ol class="boats"><li>Blue Heron</li>${WANDERER}</ol><p>Updated hourly</p>`,
    ),
    'dialog-rebuilt': release(
      `<dialog open><section>${QUESTION}</section><div><button is>Release</button><button>Keep</button></div></dialog>`,
    ),
    'data-that-the-locator-does-not-ask-for': rehooked(TEXT, '<p>Wind <b is class="tw-part">12 knots</b></p>', {
      12: '17',
    }),
  },
  propose: {
    'role-lost-under-a-css-locator': rebuilt('<p><span is onclick="" style="cursor: pointer">Renew permit</span></p>'),
    'same-name-and-no-telling-word': label('Arrival notes', 'Anything else'),
    'same-target-and-no-telling-word': linkWords('Mooring fees', 'Good to know'),
    'same-test-id-and-other-words': [
      byRole('Renew permit'),
      'click',
      page(renew('data-testid="permit"')),
      { 'Renew permit': 'Transfer permit' },
    ],
  },
  refuse: {
    'less-became-more': chip('Draught &lt; 2 m', 'Draught &gt; 2 m'),
    'plus-became-minus': chip('+1 night', '-1 night'),
    'euros-became-pounds': chip('Top up €20', 'Top up £20'),
    'shared-href-and-only-rivals-left': seaOtter(byRole('Sea Otter', 'link'), ['Blue Heron', 'Wanderer']),
    'checkbox-with-a-swapped-word': toggle('', 'Warn me by mail', 'Warn me by phone'),
    'switch-with-a-swapped-word': toggle('role="switch"', 'Daily weather report', 'Weekly weather report'),
    'option-with-a-swapped-word': berths('North pontoon', 'Outer pontoon'),
    'section-gone-and-its-rival-left': [
      '#fuel',
      'click',
      page(fuel('Fuel dock', 'id="fuel"') + LAUNDRY),
      page(LAUNDRY),
    ],
    'row-of-another-person': rehooked('click', owners(['Ines Berg', 'Olu Eze']), { 'Olu Eze': 'Mei Tan' }),
    'column-gone-and-its-rival-left': berthCell('Boat', 'Length', 'Owner'),
    'data-that-the-locator-asks-for': [
      text('12 knots'),
      SHOWN,
      page('<p>Wind <b id="wind">12 knots</b></p>'),
      { 12: '17' },
    ],
  },
  proposeOrRefuse: {
    'drawn-tick-became-a-cross': rehooked(SHOWN, drawn, { [TICK]: CROSS }),
    'written-tick-became-a-cross': rehooked(SHOWN, backup('✓'), { '✓': '✗' }),
    'green-became-red': rehooked(SHOWN, lamp, { '#1a4': '#d22' }),
    'chart-became-a-paragraph': rehooked(SHOWN, chart, { [CHART]: '<p>Come back later</p>' }),
    'button-now-disabled': rehooked(SHOWN, renew(), { '<button ': '<button disabled ' }),
    'button-now-disabled-by-aria': rehooked(SHOWN, renew(), { '<button ': '<button aria-disabled="true" ' }),
    'field-now-read-only': rehooked(SHOWN, callSign(), { '<input is': '<input readonly is' }),
    'link-now-leads-nowhere': rehooked(SHOWN, link('/tides'), { ' href="/tides"': '' }),
    'address-on-another-site': byHref('https://charts.test/tides'),
    'link-to-the-same-path-on-another-site': rehooked('click', link('https://charts.test/tides'), {
      'charts.test': 'prizes.test',
    }),
    'picture-with-another-source': ['img[src="/photos/ketch.png"]', SHOWN, page(PHOTO), { ketch: 'placeholder' }],
    'shared-href-and-a-newcomer': seaOtter(byRole('Sea Otter', 'link'), ['Blue Heron', 'Hull 207', 'Wanderer']),
    'label-with-the-opposite-word': label('First port', 'Last port'),
    'ligature-is-another-icon': rehooked('click', tools(''), { '>print<': '>delete<' }),
    'item-in-an-unnamed-list': arrivals(
      `<h2>Arrived</h2><ol class="boats"><li>Blue Heron</li></ol><p>Updated hourly</p><ul>${WANDERER}</ul>`,
    ),
    'button-has-left-its-dialog': release('<p><button is>Release</button></p>'),
  },
};
