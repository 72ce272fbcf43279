import { expect, test } from 'vitest';
import { describeChange } from '../../src/locate/describe-change.js';
import { nameElement } from '../../src/match/name-element.js';

const element = ({ context, ...more } = {}) => ({
  ...{ tag: 'button', role: 'button', kind: 'control', name: '', text: '', label: '', icon: '', visible: true },
  ...{ attrs: {}, classes: [], lineage: [], context: { heading: '', dialog: '', ...context }, ...more },
});
const inRow = (key, around = { tag: 'tr', role: 'row' }) => ({
  lineage: [around],
  context: { heading: 'Cart', item: { row: true, shape: `${around.tag}.`, keys: ['1', key] } },
});

test.for([
  [{ name: 'Remove', attrs: { id: 'remove' }, ...inRow('Fern') }, 'the Remove button in the row "Fern"'],
  [{ name: 'Remove', ...inRow('Fern', { tag: 'div', role: '' }) }, 'the Remove button under "Cart"'],
  [{ name: 'Pay now', context: { dialog: 'dialog' } }, 'the "Pay now" button in the dialog'],
  [{ kind: 'field', role: 'textbox', attrs: { placeholder: 'Coupon code' } }, 'the "Coupon code" field'],
  [{ kind: 'content', role: '', text: '$32', label: 'Total' }, 'the text "$32" labelled "Total"'],
  [{ kind: 'content', role: 'heading', text: 'Cart', context: { heading: 'Cart' } }, 'the heading "Cart"'],
  [{ kind: 'content', role: '', text: 'Fix it', label: 'Other task' }, 'the text "Fix it"'],
  [{ icon: 'trash' }, 'the button with the icon "trash"'],
  [{ attrs: { id: 'radix-:r1:' }, classes: ['css-1x9k2fq', 'close'] }, 'the button named "close"'],
  [{ attrs: { id: 'radix-:r1:' } }, 'the button'],
])('%j is %s', ([facts, name]) => {
  expect(nameElement(element(facts))).toBe(name);
});

const remove = element({ name: 'Remove', ...inRow('Fern') });
const save = element({ name: 'Save', context: { dialog: 'Profile' } });
const best = (answer, why, more) => ({
  ...{ answer, why, confidence: 0.9, elements: [save], wording: { before: 'Save', now: 'Save' }, ...more },
});
const SAVE = 'The Save button in the dialog "Profile"';

test.for([
  [remove, undefined, [element({ text: 'Fern' })], 'The Remove button is gone from the row "Fern".'],
  [remove, undefined, [element(inRow('Palm'))], 'The row "Fern" is gone, and the Remove button was in it.'],
  [
    save,
    best('refuse', { key: 'known-rival' }, { confidence: 0 }),
    [],
    'The dialog "Profile" is not open, and the Save button was in it.',
  ],
  [save, best('refuse', { key: 'now-disabled' }), [], `${SAVE} has changed: it is disabled, and was enabled.`],
  [save, best('propose', { key: 'tie', doubt: 'tie' }), [], `${SAVE} has a look-alike now.`],
  [save, best('propose', { key: 'may-be-chance', doubt: 'evidence' }), [], `${SAVE} seems to have been rebuilt.`],
  [
    save,
    best('propose', { doubt: 'wording' }, { wording: { before: 'Save', now: 'Keep' } }),
    [],
    `${SAVE} now reads "Keep".`,
  ],
])('change %#', ([target, candidate, page, sentence]) => {
  expect(describeChange({ targets: [target], count: 1 }, candidate, page)).toBe(sentence);
});
