import { byName, click } from './parts.js';

const failed = { wants: 'failed' };

const trip = (name, id) =>
  `<nav><button>Search</button></nav><main><h1>${name}</h1><h2>Cabins</h2><button>Rename</button><button id="${id}" class="cta" is="book">Book now</button></main>`;
const sentTo = (path, page) => ({ '': `<script>location.replace('${path}')</script>`, [path]: page });
const offers =
  '<nav><button>Search</button></nav><main><h1>Offers</h1><h2>Fares</h2><button id="reserve" class="cta" is="book">Book now</button></main>';

const note = '<h1>Trip</h1><div class="note" id="fare">Fares went up</div>';
const closedNote = note.replace('id="fare"', 'id="fare" hidden');
const otherNote = (attributes) => `<aside><p class="note" ${attributes}>Harbour closed</p></aside>`;

const toolbar = (tip) => `<h1>Route</h1><div style="position:relative">
<button is="add" onmouseenter="hint.hidden = ${!tip}" onmouseleave="hint.hidden = true">Add stop</button><br><button is="sort">Sort</button>
<div id="hint" role="tooltip" hidden style="position:absolute;inset:22px 0 -20px;background:#eee">${tip}</div></div>`;
const addAndSort = click(byName('Add stop')) + click(byName('Sort'));

export const SAME_PAGE = {
  'page-of-another-item': {
    wants: 'healed',
    before: sentTo('western-isles', trip('Western Isles', 'book')),
    after: sentTo('north-cape', trip('North Cape', 'reserve')),
    steps: click("locator('#book')"),
    touches: ['book'],
    patch: '#reserve',
  },
  'other-page-in-place-of-the-item': {
    ...failed,
    because: 'other-page',
    before: sentTo('western-isles', trip('Western Isles', 'book')),
    after: sentTo('offers', offers),
    steps: click("locator('#book')"),
  },
  'page-that-the-test-went-to': {
    wants: 'healed',
    before: {
      '': '<h1>Start</h1>',
      isles: offers.replace('Offers</h1>', 'Isles</h1><button>Map</button>').replace('reserve', 'book'),
    },
    after: { '': '<h1>Start</h1>', offers },
    steps: `await page.goto(page.url() + (process.env.CHANGED || process.env.HEAL_MODE ? 'offers' : 'isles'));${click("locator('#book')")}`,
    touches: ['book'],
    patch: '#reserve',
  },
  'link-no-longer-leaves-the-page': {
    ...failed,
    because: 'other-page',
    before: {
      '': '<h1>Start</h1>',
      start: '<h1>Offers</h1><a href="isles" is="link">Isles</a>',
      isles: trip('Isles', 'book'),
    },
    after: { '': '<h1>Start</h1>', start: `${offers}<a href="#" is="link">Isles</a>` },
    steps: `await page.goto(page.url() + 'start');${click(byName('Isles', 'link'))}${click("locator('#book')")}`,
    touches: ['link'],
  },
  'hidden-check-meets-a-hidden-twin': {
    wants: 'healed',
    before: closedNote,
    after: closedNote + otherNote('hidden'),
    steps: "await expect(page.locator('.note')).toBeHidden();",
    patch: '#fare',
  },
  'hidden-check-meets-a-visible-twin': {
    ...failed,
    because: 'other-match-present',
    before: closedNote,
    after: closedNote + otherNote(''),
    steps: "await expect(page.locator('.note')).toBeHidden();",
  },
  'tooltip-over-the-next-control': {
    wants: 'healed',
    before: toolbar(''),
    after: toolbar('Adds a port to the route'),
    steps: addAndSort,
    timeout: 20_000,
    touches: ['add', 'sort'],
    says: /Moved the pointer away/,
  },
  'tooltip-with-an-error': {
    ...failed,
    because: 'error-layer',
    before: toolbar(''),
    after: toolbar('The stop could not be added'),
    steps: addAndSort,
    touches: ['add'],
  },
};
