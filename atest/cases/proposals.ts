import { booking, byName, click, fill } from './parts.js';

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

export const PROPOSALS = {
  'same-id-with-an-unknown-verb': {
    because: 'element',
    ...renamed('Moor', 'Scuttle', proposed(/Scuttle/)),
  },
  'reworded-when-the-team-allows-it': renamed('Moor', 'Tie up', {
    wants: 'healed',
    use: { heal: { reworded: true } },
    touches: ['main'],
    patch: 'Tie up',
  }),
  'translation-key': { because: 'element', ...broken('berth.actions.moorHere') },
  'label-lost-its-field': {
    ...proposed(/#call/),
    because: 'element',
    before: '<p><label for="call">Call sign</label> <input id="call" is="call"></p>',
    after: [['for="call"', 'for="gone"']],
    steps: fill("getByLabel('Call sign')"),
  },
  'button-lost-its-role': {
    ...proposed(/#main/),
    because: 'element',
    before: command('Moor'),
    after: [
      ['<button id', '<span style="cursor:pointer" id'],
      ['</button>', '</span>'],
    ],
    steps: click(byName('Moor')),
  },
  'page-left-hidden-from-roles': {
    wants: 'failed',
    because: 'element',
    before: booking,
    after: [['<main>', '<main aria-hidden="true">']],
    steps: click(byName('Book now')),
  },
  'link-goes-elsewhere': {
    ...proposed(/\/old-tides/),
    because: 'element',
    before: '<h1>Harbour</h1><a href="/tides" is="tides">Tides</a>',
    after: [['/tides', '/old-tides']],
    steps: click(`locator('a[href="/tides"]')`),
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
