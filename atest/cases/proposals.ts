import { booking, byName, click, fill, input } from './parts.js';

const proposed = (says) => ({ wants: 'failed', says, proposes: true });
const command = (name) =>
  `<h1>Berth 4</h1><p><button id="main" is="main">${name}</button> <a href="#help">Help</a></p>`;
const renamed = (from, to, outcome) => ({
  before: command(from),
  after: command(to),
  steps: click(byName(from)),
  ...outcome,
});
const broken = (text) =>
  renamed('Moor here', text, {
    wants: 'failed',
    use: { heal: { reworded: true } },
    says: /Not healed, because/,
    proposes: false,
  });
const lists = (where) =>
  `<h1>Stores</h1>${['aboard', 'ashore'].map((id) => `<section id="${id}"><h2>Goods ${id}</h2><ul>${id === where ? '<li>Rope</li>' : ''}</ul></section>`).join('')}`;

export const PROPOSALS = {
  'same-id-with-an-unknown-verb': {
    because: 'reworded-control',
    ...renamed('Moor', 'Scuttle', proposed(/"Scuttle" where it showed "Moor"/)),
  },
  'same-id-in-finnish': {
    because: 'reworded-control',
    ...renamed('Tallenna', 'Poista', proposed(/nothing shows that they mean the same/)),
  },
  'sole-submit-with-other-words': {
    ...proposed(/nothing shows that they mean the same/),
    because: 'reworded-control',
    before: `<form onsubmit="return false">${input('Guest', 'name="guest"')}<button is="go">Hold my cabin</button></form>`,
    after: [['Hold my cabin', 'Charge my card']],
    steps: click(byName('Hold my cabin')),
  },
  'reworded-when-the-team-allows-it': renamed('Moor', 'Tie up', {
    wants: 'healed',
    use: { heal: { reworded: true } },
    touches: ['main'],
    patch: 'Tie up',
  }),
  'reworded-with-words-of-its-context': renamed('Clean', 'Clean this berth', {
    wants: 'healed',
    touches: ['main'],
    steps: click("getByRole('button', { name: 'Clean', exact: true })"),
    patch: 'Clean',
  }),
  'translation-key': { because: 'translation-key', ...broken('berth.actions.moorHere') },
  'template-hole': { because: 'template-hole', ...broken('Moor at {{berth}}') },
  'says-undefined': { because: 'missing-value', ...broken('undefined') },
  'garbled-letters': { because: 'garbled-letters', ...broken('MÃ¶Ã¶r hÃ©rÃ©') },
  'label-lost-its-field': {
    ...proposed(/label/),
    because: 'lost-label',
    before: '<p><label for="call">Call sign</label> <input id="call" is="call"></p>',
    after: [['for="call"', 'for="gone"']],
    steps: fill("getByLabel('Call sign')"),
  },
  'button-lost-its-role': {
    ...proposed(/role/),
    because: 'lost-role',
    before: command('Moor'),
    after: [
      ['<button id', '<span style="cursor:pointer" id'],
      ['</button>', '</span>'],
    ],
    steps: click(byName('Moor')),
  },
  'page-left-hidden-from-roles': {
    wants: 'failed',
    because: 'hidden-from-roles',
    before: booking,
    after: [['<main>', '<main aria-hidden="true">']],
    steps: click(byName('Book now')),
  },
  'link-goes-elsewhere': {
    ...proposed(/\/old-tides/),
    because: 'other-address',
    before: '<h1>Harbour</h1><a href="/tides" is="tides">Tides</a>',
    after: [['/tides', '/old-tides']],
    steps: click(`locator('a[href="/tides"]')`),
  },
  'content-landed-in-another-container': {
    wants: 'failed',
    because: 'other-heading',
    before: lists('aboard'),
    after: lists('ashore').replace('id="aboard"', 'id="on-board"'),
    steps: "await expect(page.locator('#aboard').getByText('Rope')).toBeVisible();",
  },
  'healed-then-checked-for-a-state': {
    wants: 'healed',
    before: `<h1>Crew</h1><button id="on" is="on" onclick="this.disabled = true">Next page</button>`,
    after: [['Next page', 'Go to next page']],
    steps: `const next = page.getByRole('button', { name: 'Next page', exact: true }); await next.click(); await expect(next).toBeDisabled();`,
    touches: ['on'],
    patch: 'next page',
  },
};
