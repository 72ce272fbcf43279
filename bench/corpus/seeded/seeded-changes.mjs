import { load } from 'cheerio';
import { casesOf } from '../cases-of.mjs';
import { random } from '../random.mjs';
import { byAnswer } from '../selectors.mjs';
import { addWrappers } from './changes/add-wrappers.mjs';
import { changeTags } from './changes/change-tags.mjs';
import { regenerateIds } from './changes/regenerate-ids.mjs';
import { renameAttributes } from './changes/rename-attributes.mjs';
import { reorder } from './changes/reorder.mjs';
import { reword } from './changes/reword.mjs';
import { catalogue } from './pages/catalogue.mjs';
import { checkout } from './pages/checkout.mjs';
import { members } from './pages/members.mjs';
import { settings } from './pages/settings.mjs';
import { ticket } from './pages/ticket.mjs';

/** A page's `targets` are `[action, ...ways in which a tester might find it]`, each under its element's `is`. */
const PAGES = { catalogue, checkout, members, settings, ticket };
const KINDS = {
  attributes: [renameAttributes],
  ids: [regenerateIds],
  wrappers: [addWrappers],
  tags: [changeTags],
  // Moving alone leaves a locator working or on another element. New ids make it stale, and position then misleads.
  reordering: [reorder, regenerateIds],
  rewording: [reword],
  several: [reword, reorder, changeTags, addWrappers, renameAttributes, regenerateIds],
};
const TARGETS_PER_PAIR = 5;

/** One pair of pages for each kind of change to each page. */
export const seededChanges = Object.entries(KINDS).flatMap(([kind, changes]) =>
  Object.entries(PAGES).map(([name, source]) => {
    const id = `seeded/${kind}/${name}`;
    return { id, build: (page, seed) => build(page, id, source, changes, random(`${seed} ${id}`)) };
  }),
);

async function build(page, id, source, changes, chance) {
  const $ = load(source.html);
  for (const change of changes) change($, chance, source);
  const newHtml = $.html();
  await checkTargets(page, id, source);

  await page.setContent(newHtml);
  const stale = [];
  for (const [name, [action, ...selectors]] of Object.entries(source.targets)) {
    const counts = await Promise.all(selectors.map((selector) => page.locator(selector).count()));
    // A live run asks the matcher only about a locator that finds nothing.
    const selector = chance.pick(selectors.filter((_, index) => counts[index] === 0));
    if (selector) stale.push({ name, action, selector });
  }
  const targets = chance.shuffle(stale).slice(0, TARGETS_PER_PAIR);
  return { oldHtml: source.html, newHtml, cases: targets.flatMap((target) => casesOf(id, target)) };
}

const checked = new WeakSet();

async function checkTargets(page, id, source) {
  if (checked.has(source)) return;
  await page.setContent(source.html);
  for (const [name, [, ...selectors]] of Object.entries(source.targets)) {
    for (const selector of selectors) {
      const isIt = (found, answer) => found.length === 1 && found[0].matches(answer);
      if (!(await page.locator(selector).evaluateAll(isIt, byAnswer(name)))) {
        throw new Error(`${id}: ${selector} does not find just the element "${name}" on the old page.`);
      }
    }
  }
  checked.add(source);
}
