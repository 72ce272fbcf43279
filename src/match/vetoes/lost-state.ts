import type { Markup } from '../../dom/facts.js';
import { subjectOf, type Token, type Unit } from '../../selector/units.js';
import { stateOf } from '../concepts.js';
import { quoted } from '../describe-element.js';
import { lastingWords } from '../generated.js';
import { isOnlyAName } from '../is-only-a-name.js';
import type { Pairing } from '../pairing.js';
import { isTestId } from '../test-id.js';
import { markupWords } from '../traits.js';

/** Attributes whose value says how an element is, rather than which it is. */
const OF_STATE = /(^|-)(state|status|stage|phase|count|level|mode|variant|severity|theme|sort|current)$/;
const OF_CONTENT = /^(src|value|title|alt|placeholder|aria-.*)$/;
const OF_IDENTITY = /^(id|class|name|for|type|role|aria-(controls|labelledby|describedby|owns))$/;

/** Rule 1: a state that a locator asks for is an expected value, and has not drifted when the element loses it. */
export function lostState(pairing: Pairing): string | undefined {
  const { question } = pairing;
  const units = question.units.slice(question.scope?.units ?? 0);
  const lost = stateLost(units, pairing);
  if (lost) return `the locator asks for the state "${lost}", which it does not have`;
  const changed = units.flatMap(({ tokens }) => tokens).find((token) => isChangedValue(token, pairing));
  return changed && `the locator asks for ${quoted(changed.source)}, and its value is another`;
}

function stateLost(units: Unit[], pairing: Pairing): string | undefined {
  const { target, candidate, sameName } = pairing;
  const had = statesOn([target, ...target.lineage]);
  // A dialog that shows is open, whatever its markup calls that.
  const isOpen =
    candidate.context.dialog && candidate.visible && had.includes('open') && !statesOn([target]).includes('open');
  const has = [...statesOn([candidate, ...candidate.lineage]), ...(isOpen ? ['open'] : [])];
  const mayBeRenamed = sameName && has.every((state) => had.includes(state));
  const asked = units.flatMap((unit, index) => {
    const isState = (token: Token): boolean => !mayBeRenamed || !isOnlyAName(token, index >= subjectOf(units), pairing);
    return statesAsked({ ...unit, tokens: unit.tokens.filter(isState) });
  });
  return asked.find((state) => had.includes(state) && !has.includes(state));
}

function isChangedValue(token: Token, { target, candidate, question }: Pairing): boolean {
  const { purpose } = question;
  if (token.type !== 'attribute' || !token.value || OF_IDENTITY.test(token.name) || isTestId(token.name, question))
    return false;
  // Another address may be a new route to the same page, so it is a doubt.
  if (token.name === 'href') return false;
  const line = [candidate, ...candidate.lineage];
  const holds = (value: string): boolean =>
    token.operator === '=' ? value === token.value : value.includes(token.value);
  // A source is recorded without its query, so one that never held cannot be judged.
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
