import { byRole, COUNT, TEXT } from './parts.js';

const CHROME = `<nav class="ui-bar"><a class="ui-tab" href="/a">Trips</a><a class="ui-tab" href="/b">Crew</a></nav>
<h1 class="ui-title">Harbour</h1><p class="ui-lead">All of today</p>`;
const page = (html) => `${CHROME}${html}<footer class="ui-foot">Since 1907</footer>`;
const RELEASE = { 'ui-': 'kit-' };

const ITEMS = '<ul><li><b is class="name">Tent</b></li></ul>';
const basket = page(`<div id="basket">${ITEMS}</div>`);
const rebuiltBasket = (before) => ({ ...RELEASE, '<div id="basket">': `${before}<div class="stack">` });

const BOX = 'style="display: inline-block; width: 16px; height: 16px; cursor: pointer"';
const rows = (cell) =>
  page(
    `<table>${['Ines', 'Olu', 'Mei'].map((name) => `<tr><td class="pick">${cell(name === 'Olu' ? 'is' : '')}</td><td>${name}</td></tr>`).join('')}</table>`,
  );

const STROKES = { pen: 'M0 0L9 9', bin: 'M1 1H8V8H1Z', eye: 'M0 4Q4 0 8 4' };
const icon = (name, attributes = '') =>
  `<button ${attributes}><svg width="16" height="16" data-testid="${name}"><path d="${STROKES[name]}"/></svg></button>`;
const tools = page(`<div>${icon('pen')}${icon('bin', 'is')}${icon('eye')}</div>`);
const NO_TEST_IDS = Object.fromEntries(Object.keys(STROKES).map((name) => [` data-testid="${name}"`, '']));
const BIN = 'button:has([data-testid="bin"])';

const arrows = (others) =>
  page(
    `<div><button is class="go-on" aria-label="next">›</button>${others.map((name) => `<button>${name}</button>`).join('')}</div>`,
  );
const menu = (names) =>
  page(
    `<ul role="menu">${names.map((name, at) => `<li role="menuitem" ${at === 1 ? 'is' : ''}>${name}</li>`).join('')}</ul>`,
  );
const sizes = menu(['Small', 'Medium', 'Large']);
const cells = menu(['Cut cells', 'Clone cells', 'Paste cells']);
const folded = page('<div><h2>Cargo list (<a href="#">Show</a>)</h2></div><p>Signed by the mate</p>');
const FOLD = '<h2>Cargo list (<a href="#">Show</a>)</h2>';

const chooser = page(
  '<section><h2>Ports</h2><button is class="take" id="take">Take</button><button id="shed">Shed</button></section>',
);
const pager =
  page(`<div class="pager"><p>Rows</p><div class="select"><span is class="select-selection-item-rendered-value">20 a page</span><button>Open</button></div><p>of 90</p></div>
<ul><li><div class="select-option-content">10 a page</div></li><li><div class="select-option-content">20 a page</div></li></ul>`);
const VALUE = '<span is class="select-selection-item-rendered-value">20 a page</span>';

const OLD_BERTH = `<div class="head">Book berth</div><label>Quay <input></label>
<div class="foot"><div role="button" id="w12" class="old-primary"><span class="old-text">Ok</span></div><div role="button">Cancel</div></div>`;
const NEW_BERTH = `<h3>Book or change a berth</h3><form><p>Quay</p><select></select><p>Nights</p><input type="number"></form>
<section style="margin: 200px 500px"><button>Cancel</button><button is style="padding: 20px 60px">Save</button></section>`;

/** Changes that come with a new release of a whole page, and bugs that come along with one. */
export const UPGRADES = {
  heal: {
    'value-of-a-select-beside-its-option': [
      '.select-selection-item-rendered-value',
      TEXT,
      pager,
      { [VALUE]: '<div is class="select-content">20 a page</div>', '<ul>': '<ul hidden>' },
    ],
    'scope-rebuilt-with-its-page': ['#basket .name', TEXT, basket, rebuiltBasket('')],
    'wrapper-of-a-field-gone': [
      '#finder input',
      'fill',
      page('<div id="finder"><label>Find <input is type="search"></label></div>'),
      {
        '<div id="finder"><label>Find ': '<div class="row"><label for="q">Find</label>',
        'type="search"></label>': 'type="search" id="q">',
      },
    ],
    'wrapper-merged-into-its-button': [
      'div[title="Centre"] > button',
      'click',
      page('<div role="button" title="Centre"><button tabindex="-1">Centre</button></div>'),
      {
        '<div role="button" title="Centre"><button tabindex="-1">Centre</button></div>':
          '<button is title="Centre">Centre</button>',
      },
    ],
    'icon-lost-its-test-id': [BIN, 'click', tools, NO_TEST_IDS],
    'icon-font-became-a-drawing': [
      '.ico-bold',
      'click',
      page(
        '<div><button is aria-label="Bold"><i class="ico-bold">*</i></button><button aria-label="Italic"><i class="ico-italic">*</i></button></div>',
      ),
      {
        '<i class="ico-bold">*</i>': '<svg width="9" height="9"></svg>',
        '<i class="ico-italic">*</i>': '<svg width="9" height="9"></svg>',
      },
    ],
    'icon-named-after-its-neighbours': [
      'role=button[name="next"s]',
      'click',
      arrows(['month', 'week']),
      { '"next"': '"Next month"' },
    ],
    'menu-item-became-a-toggle': [byRole('Medium', 'menuitem'), 'click', sizes, { '"menuitem"': '"menuitemcheckbox"' }],
    'role-moved-to-a-transparent-input': [
      '.flip[role=switch]',
      'click',
      page('<div role="switch" class="flip" tabindex="0">Night ferry</div>'),
      {
        '<div role="switch" class="flip" tabindex="0">Night ferry</div>':
          '<label is class="flip"><input type="checkbox" style="position: absolute; width: 0; height: 0; margin: 0; opacity: 0">Night ferry</label>',
      },
    ],
    'placeholder-became-a-text-over-its-field': [
      'internal:attr=[placeholder="Pick a port"i]',
      'fill',
      page('<div><input is placeholder="Pick a port"></div>'),
      { ' placeholder="Pick a port">': '><span style="position: absolute; left: 12px">Pick a port</span>' },
    ],
    'picture-has-the-same-words': [
      '#ship',
      TEXT,
      page('<p is id="ship">Northern Star</p>'),
      { ' id="ship"': '', '<footer': '<img alt="Northern Star" width="20" height="20"><footer' },
    ],
    'caption-was-there-twice': [
      '.coin',
      'click',
      page('<div is class="coin" onclick=""><span>USD</span><span>USD</span></div>'),
      { coin: 'choice', '<span>USD</span><span>': '<span>' },
    ],
    'form-with-a-field-named-children': [
      '#book',
      'click',
      page('<form><input name="children"><button is id="book">Book</button></form>'),
      { '"book"': '"send"' },
    ],
    'route-of-a-link-renamed': [
      '#fares',
      'click',
      page('<a is id="fares" href="/fares">Fares</a>'),
      { ' id="fares"': '', '/fares': '/tickets/prices' },
    ],
    'list-with-commas': [
      '.odd, .even',
      COUNT,
      page('<ul><li is class="odd">Oslo</li><li is class="even">Rome</li><li is class="odd">Riga</li></ul>'),
      { '"odd"': '"stop"', '"even"': '"stop"' },
    ],
  },
  propose: {
    'dialog-rebuilt-with-another-word-on-its-button': [
      'text="Ok"',
      'click',
      page(`<div role="dialog">${OLD_BERTH}</div>`),
      { ...RELEASE, [OLD_BERTH]: NEW_BERTH },
    ],
    'names-spelt-out-all-over': [
      'button.take',
      'click',
      chooser,
      { 'class="take" id="take">Take': 'id="take">Take marked ports', '>Shed': '>Shed marked ports' },
    ],
    'drawn-box-became-a-checkbox': [
      'tr:has-text("Olu") .glyph-checkbox-off',
      'click',
      rows((is) => `<span ${is} class="glyph-checkbox-off" ${BOX}></span>`),
      { '<span ': '<input type="checkbox" ', 'glyph-checkbox-off': 'native-checkbox', '</span>': '' },
    ],
    'plural-dropped-all-over': [byRole('Clone cells', 'menuitem'), 'click', cells, { cells: 'cell' }],
    'name-shrunk-to-what-is-asked': [
      byRole('New'),
      'click',
      page('<button>New Toggle dropdown</button>'),
      { '<button>New Toggle dropdown</button>': '<span is role="menuitem">New</span>' },
    ],
    'link-became-a-summary': [
      byRole('Show', 'link'),
      'click',
      folded,
      { [FOLD]: '<details><summary is>Cargo list</summary></details>' },
    ],
    'label-that-named-its-role': [
      'internal:label="combobox, cabin class"i',
      'selectOption',
      page('<select is aria-label="combobox, cabin class"><option>Deck</option><option>Suite</option></select>'),
      { 'combobox, cabin class': 'Cabin class' },
    ],
  },
  refuse: {
    'select-shows-no-value': ['.select-selection-item-rendered-value', TEXT, pager, { [VALUE]: '' }],
    'item-in-the-other-list': [
      '#basket .name',
      TEXT,
      page(`<div id="basket">${ITEMS}</div><div id="later"><ul><li>Stove</li><li>Rope</li></ul></div>`),
      {
        ...RELEASE,
        [`<div id="basket">${ITEMS}</div>`]: '',
        '<li>Stove': '<li><b class="name">Tent</b></li><li>Stove',
      },
    ],
    'icon-gone-among-its-twins': [
      BIN,
      'click',
      tools,
      { ...NO_TEST_IDS, [icon('bin', 'is').replace(' data-testid="bin"', '')]: '' },
    ],
  },
  proposeOrRefuse: {
    'one-name-has-grown': [
      'button.take',
      'click',
      chooser,
      { 'class="take" id="take">Take': 'id="take">Take marked ports' },
    ],
    'names-have-gained-an-adverb': [
      'button.take',
      'click',
      chooser,
      { 'class="take" id="take">Take': 'id="take">Take forever', '>Shed': '>Shed forever' },
    ],
    'item-under-a-new-caption': ['#basket .name', TEXT, basket, rebuiltBasket('<p>Kept for later</p>')],
    'scope-gone-with-no-release': ['#basket .name', TEXT, basket, { '<div id="basket">': '<hr><p>Note</p><section>' }],
    'every-icon-became-another': [
      'tr:has-text("Olu") .glyph-pen',
      'click',
      rows((is) => `<span ${is} class="glyph-pen" ${BOX}></span>`),
      { 'glyph-pen': 'glyph-bin' },
    ],
    'icon-drawn-anew': [BIN, 'click', tools, { ...NO_TEST_IDS, [STROKES.bin]: 'M4 0V8' }],
    'icon-named-with-other-words': [
      'role=button[name="next"s]',
      'click',
      arrows(['day', 'week']),
      { '"next"': '"Discharge patient"' },
    ],
    'plural-dropped-once': [byRole('Clone cells', 'menuitem'), 'click', cells, { 'Clone cells': 'Clone cell' }],
    'other-subject-all-over': [byRole('Clone cells', 'menuitem'), 'click', cells, { cells: 'sheets' }],
    'summary-of-something-else': [
      byRole('Show', 'link'),
      'click',
      folded,
      { [FOLD]: '<details><summary>Customs</summary></details>' },
    ],
  },
};
