import type { Token } from '../../selector/locator.js';
import { isInNamedRow, isTestId, lineOf } from '../element-record.js';
import { tokenHolds } from '../holds.js';
import { hooksOf, isSameAddress } from '../hooks.js';
import type { Objection, Pair, Rule } from '../pair.js';
import { ignoresText, staleTokens } from '../question.js';
import { without, wordsOf, wordsOfName } from '../text/words.js';
import { statesIn, statesOn } from './stale-hooks.js';

type Attribute = Extract<Token, { type: 'attribute' }>;

/** These name an element or hold its words, and are judged as such. Any other attribute says how it is, or whose. */
const OF_NAMES =
  /^(id|class|name|for|type|role|title|alt|placeholder|aria-(label|controls|labelledby|describedby|owns))$/;
const OF_STATE = /(^|-)(state|status|stage|phase|count|level|mode|variant|severity|theme|sort|current)$/;
const OF_LAYOUT = /-(col|column|row|index|idx|pos|position|reactid)$/;

/** Rule "stale part": a state, an address, a source or an item's key that the locator asks for must hold. */
export const otherAttribute: Rule = (pair) =>
  staleTokens(pair.question)
    .filter((token) => token.type === 'attribute')
    .filter((token) => !OF_NAMES.test(token.name) && !isTestId(token.name, pair.question))
    .filter((token) => !lineOf(pair.candidate).some((step) => tokenHolds(token, step)))
    .map((token) => changeOf(token, pair))
    .find(Boolean);

function changeOf(token: Attribute, { target, candidate, question: { purpose } }: Pair): Objection | undefined {
  const { name, value, source: asked } = token;
  const line = lineOf(candidate);
  const valueOn = (steps: typeof line): string | undefined => steps.find(({ attrs }) => name in attrs)?.attrs[name];
  const now = valueOn(line);
  // An address is recorded without its query, so the record may be all that shows it to be the same.
  if (name === 'href' && now !== undefined && now === valueOn(lineOf(target))) return undefined;
  if (
    name === 'href' &&
    token.operator === '=' &&
    !candidate.leavesSite &&
    isSameAddress(hooksOf(target).address, hooksOf(candidate).address)
  )
    return undefined;
  const hasOtherNumber =
    now !== undefined && keyIn(value) !== '' && keyIn(now) !== '' && !keyIn(now).includes(keyIn(value));
  // A row with words of its own is judged by them, since its key may be new in each run.
  if (hasOtherNumber && !OF_LAYOUT.test(name) && name !== 'value' && !isInNamedRow(target))
    return { key: 'other-item-number', asked };
  if (name === 'href') return { doubt: 'address', key: 'other-address', asked, href: now?.replace(/\?\w*/, '?…') };

  const states = value === 'false' ? [] : statesIn(`${name} ${value}`);
  if (states.length > 0 && without(states, statesOn(line)).length === 0) return undefined;
  const isFlag = /^(true|false|)$/.test(value);
  if (!isFlag && line.some(({ attrs }) => Object.values(attrs).includes(value))) return undefined;
  if (states.length > 0 || OF_STATE.test(name) || (isFlag && now !== undefined)) return { key: 'other-value', asked };
  const isChecked = ignoresText(purpose);
  if (now === undefined) {
    // A data attribute that has given way to another was a hook.
    const isRenamed =
      name.startsWith('data-') && (!isFlag || Object.keys(candidate.attrs).some((other) => !(other in target.attrs)));
    return isChecked && !isRenamed ? { key: 'lost-attribute', asked } : undefined;
  }
  const words = wordsOfName(value);
  if (words.join() === wordsOfName(now).join()) return undefined;
  if (isChecked || (purpose.asserts && !name.startsWith('data-'))) return { key: 'other-value', asked };
  const isShown = without(words, wordsOf(`${candidate.name} ${candidate.text} ${candidate.label}`)).length === 0;
  return isShown || isInNamedRow(target) || !/^(data-|src$)/.test(name)
    ? undefined
    : { doubt: 'scope', key: 'other-key', asked };
}

/** The numbers that stand alone. Those in `v2` or in a hash are a build's. */
const keyIn = (value: string): string => (value.match(/(?<![a-z\d])\d+(?![a-z\d])/gi) ?? []).join();
