// A table groups its cases by the answer that they want. A case is `[selector, action, page, change]`:
//
// - `action` is a locator's method, or an assertion as Playwright names it inside.
// - `change` is the new page, or texts to replace in the old one. With none, `page` is the new page and has no record.
// - On the new page, the element to heal to or to propose has the attribute `is`.
//
// After a change to a selector or a page, run `npx playwright test snapshots --update-snapshots`.
import { HOOKS } from './hooks.js';
import { NO_RECORD } from './no-record.js';
import { PLACES } from './places.js';
import { RIVALS } from './rivals.js';
import { SAME_ELEMENT } from './same-element.js';
import { STATES } from './states.js';
import { UPGRADES } from './upgrades.js';
import { WIDGETS } from './widgets.js';
import { WORDS } from './words.js';

const TABLES = { HOOKS, WORDS, STATES, PLACES, RIVALS, WIDGETS, UPGRADES, NO_RECORD, SAME_ELEMENT };

/** `proposeOrRefuse` is for a change of which the rules say only that it must not heal. */
const ANSWERS = { heal: ['heal'], propose: ['propose'], refuse: ['refuse'], proposeOrRefuse: ['propose', 'refuse'] };

const written = Object.entries(TABLES).flatMap(([table, groups]) =>
  Object.entries(groups).flatMap(([group, cases]) =>
    Object.entries(cases).map(([id, [selector, action, page, change]]) => ({
      id,
      table,
      answers: ANSWERS[group],
      selector,
      action,
      before: change && page,
      after: changed(id, page, change),
    })),
  ),
);

/** Every case. One that heals is followed by a twin whose element is taken off the new page, which must not heal. */
export const CASES = written.flatMap((original) =>
  original.answers.includes('heal')
    ? [original, { ...original, id: `${original.id}, removed`, answers: ANSWERS.proposeOrRefuse, twinOf: original.id }]
    : original,
);

function changed(id, page, change = {}) {
  if (typeof change === 'string') return change;
  return Object.entries(change).reduce((html, [from, to]) => {
    if (!html.includes(from)) throw new Error(`The page of ${id} has no ${from} to replace.`);
    return html.replaceAll(from, () => to);
  }, page);
}
