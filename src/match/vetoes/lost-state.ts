import type { Markup } from '../../dom/facts.js';
import { subjectOf, type Token, type Unit } from '../../selector/units.js';
import { stateOf } from '../concepts.js';
import { quoted } from '../describe-element.js';
import { lastingWords } from '../generated.js';
import type { Pairing } from '../pairing.js';
import { markupWords, TEST_ID } from '../traits.js';
import { overlap } from '../words.js';

/** Attributes whose value says how an element is, rather than which it is. */
const OF_STATE = /(^|-)(state|status|stage|phase|count|level|mode|variant|severity|theme|sort|current)$/;
const OF_CONTENT = /^(href|src|value|title|alt|placeholder|aria-.*)$/;
const OF_IDENTITY = /^(id|class|name|for|type|role|aria-(controls|labelledby|describedby|owns))$/;

/** Rule 1: a state that a locator asks for is an expected value, and has not drifted when the element loses it. */
export function lostState(pairing: Pairing): string | undefined {
  const { target, candidate, question } = pairing;
  const units = question.units.slice(question.scope?.units ?? 0);
  const [had, has] = [statesOn([target, ...target.lineage]), statesOn([candidate, ...candidate.lineage])];
  const lost = units.flatMap(statesAsked).find((state) => had.includes(state) && !has.includes(state));
  if (lost && !isRenamedWhole(pairing, had, has))
    return `the locator asks for the state "${lost}", which it does not have`;
  const changed = units.flatMap(({ tokens }) => tokens).find((token) => isChangedValue(token, pairing));
  return changed && `the locator asks for ${quoted(changed.source)}, and its value is another`;
}

/** `#error` to `#problem`, on the same text: the word was part of its name, and no other state has taken its place. */
function isRenamedWhole({ target, candidate, sameName, question }: Pairing, had: string[], has: string[]): boolean {
  const [old, current] = [markupWords(target), markupWords(candidate)];
  const isAskedOfIt = question.units
    .slice(0, subjectOf(question.units))
    .every((unit) => statesAsked(unit).length === 0);
  return (
    sameName &&
    isAskedOfIt &&
    target.classes.length <= 1 &&
    statesOn([{ ...target, attrs: { id: target.attrs.id ?? '' } }]).length > 0 &&
    current.length > 0 &&
    overlap(old, current) === 0 &&
    has.every((state) => had.includes(state))
  );
}

function isChangedValue(token: Token, { target, candidate, question: { purpose } }: Pairing): boolean {
  if (token.type !== 'attribute' || !token.value || OF_IDENTITY.test(token.name) || TEST_ID.test(token.name))
    return false;
  const line = [candidate, ...candidate.lineage];
  const holds = (value: string): boolean =>
    token.operator === '=' ? value === token.value : value.includes(token.value);
  // An address is recorded without its query, so one that never held cannot be judged.
  if (![target, ...target.lineage].some(({ attrs }) => holds(attrs[token.name] ?? ''))) return false;
  const now = line.flatMap(({ attrs }) => attrs[token.name] ?? []);
  if (/^(true|false)$/.test(token.value) && now.length > 0) return !now.some(holds);
  if (line.some(({ attrs }) => Object.values(attrs).some(holds))) return false;
  if (OF_STATE.test(token.name)) return true;
  const isExpected = purpose.asserts && (!purpose.readsText || OF_CONTENT.test(token.name));
  return isExpected && now.length > 0;
}

export function statesAsked({ tokens, query }: Unit): string[] {
  const words = tokens.flatMap((token) => {
    if (token.type === 'class' || token.type === 'id') return lastingWords(token.value);
    if (token.type === 'other')
      return query || token.source.includes('not') ? [] : (token.source.match(/\.[\w-]+/g) ?? []).flatMap(lastingWords);
    return token.type === 'attribute' && token.value !== 'false' ? lastingWords(`${token.name} ${token.value}`) : [];
  });
  return words.flatMap((word) => stateOf(word) ?? []);
}

function statesOn(line: Markup[]): string[] {
  const words = line.flatMap((markup) => [
    ...markupWords(markup),
    ...Object.entries(markup.attrs).flatMap(([name, value]) =>
      value === 'false' || !/^(aria-|data-|open|disabled|checked|selected)/.test(name) || /label|describ/.test(name)
        ? []
        : lastingWords(`${name} ${value}`),
    ),
  ]);
  return words.flatMap((word) => stateOf(word) ?? []);
}
