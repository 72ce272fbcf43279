import { random } from '../corpus/random.mjs';
import { answerKey, withTwin } from './answer-key.mjs';
import { MARKER, removeMarkers } from './frozen-page.mjs';
import { withhold } from './withhold.mjs';

const MOST_PER_STATE = 12;
const KEY_ATTRIBUTES = [MARKER, 'data-testid', 'id'];

/**
 * Cases from the controls that have the same unique key on both pages, and those pages with the keys withheld.
 * `taken` holds the keys that earlier states used, so that a toolbar is asked once and not on every page.
 */
export async function harvestedCases(page, id, frozen, { moreKeys = [], taken }) {
  const survey = async (html) => {
    await page.setContent(html);
    return page.evaluate(surveyKeys, [...KEY_ATTRIBUTES, ...moreKeys]);
  };
  const [before, after] = [await survey(frozen.old), await survey(frozen.new)];
  const sharedIds = before.ids.filter((one) => after.ids.includes(one));
  const pairs = before.controls.flatMap((old) => {
    const key = old.keys.find((one) => after.controls.some(({ keys }) => keys.includes(one)));
    const now = after.controls.find(({ keys }) => keys.includes(key));
    return now ? [{ key, old, new: now }] : [];
  });
  const fresh = pairs.filter(({ key }) => !taken.has(key));
  const chosen = random(id).shuffle(fresh).slice(0, MOST_PER_STATE);
  if (chosen.length === 0) return undefined;
  for (const { key } of chosen) taken.add(key);

  const hide = async (side) => {
    const { token } = random(`${id} ${side}`);
    const newId = () => `x${token()}${token()}`;
    await page.setContent(frozen[side]);
    const moved = await page.evaluate(withhold, {
      renames: sharedIds.map((one) => [one, newId()]),
      keyed: pairs.map(({ key, [side]: { index } }) => ({ index, value: key.slice(key.indexOf('=') + 1) })),
    });
    if (moved > 0) throw new Error(`${id}: withholding the keys moved ${moved} elements of the ${side} page.`);
    await removeMarkers(page);
    return newId;
  };
  const elementOf = ({ index }) => page.locator('body *').nth(index);

  const newId = await hide('old');
  const ensureId = (element, spare) => {
    element.id ||= spare;
    return `#${CSS.escape(element.id)}`;
  };
  const selectors = [];
  for (const { old } of chosen) selectors.push(await elementOf(old).evaluate(ensureId, newId()));
  const oldHtml = await page.content();

  await hide('new');
  const cases = [];
  for (const [at, { key, old, new: now }] of chosen.entries()) {
    const action = old.action === now.action ? old.action : 'click';
    const answer = await elementOf(now).evaluateAll(answerKey);
    cases.push(...withTwin({ id: `${id}/${key.replaceAll('/', '_')}`, selector: selectors[at], action }, answer));
  }
  return { oldHtml, newHtml: await page.content(), cases };
}

/** Runs in the page. Gives every id, and the controls that a user can reach with their keys as `attribute=value`. */
function surveyKeys(attributes) {
  const ROLES = ['button', 'checkbox', 'combobox', 'link', 'menuitem', 'option', 'radio', 'switch', 'tab'];
  const CONTROL = `a, button, input, select, textarea, summary, [${attributes[0]}], ${ROLES.map((role) => `[role=${role}]`)}`;
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
  const isReachable = (element) => {
    if (!isVisible(element) || element.matches(':disabled, .disabled, [aria-disabled=true]')) return false;
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return width > 4 && height > 4 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const actionOf = (element) => {
    if (element.matches('select')) return 'selectOption';
    if (element.matches('input[type=checkbox], input[type=radio]')) return 'check';
    return element.matches(':is(input, textarea):read-write') ? 'fill' : 'click';
  };
  const all = [...document.querySelectorAll('body *')];
  const isKey = (name, value) => {
    // A numbered id comes from a counter, and is the same on both releases only by chance.
    if (!value || (name === 'id' && /\d/.test(value)) || (name === 'href' && /^(#?$|javascript:)/.test(value)))
      return false;
    return all.filter((other) => other.getAttribute(name) === value && isVisible(other)).length === 1;
  };
  const controls = all.flatMap((element, index) => {
    if (!element.matches(CONTROL) || !isReachable(element)) return [];
    const names = attributes.filter((name) => isKey(name, element.getAttribute(name)));
    return [{ index, action: actionOf(element), keys: names.map((name) => `${name}=${element.getAttribute(name)}`) }];
  });
  return {
    controls,
    ids: [...new Set(Array.from(document.querySelectorAll('[id]'), (one) => one.getAttribute('id')))],
  };
}
