import type { Reason } from '../../reasons/reason.js';
import { subjectOf, type Token, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { isTestId, type SeenElement, titleOf } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { markupWords } from '../evidence/traits.js';
import { staleUnits } from '../question.js';
import { isGenerated, lastingWords, overlap, PART_WORDS, stateOf, TONES, wordsOf } from '../text/words.js';

/** Attributes whose value says how an element is, rather than which it is. */
const OF_STATE = /(^|-)(state|status|stage|phase|count|level|mode|variant|severity|theme|sort|current)$/;
const OF_CONTENT = /^(src|value|title|alt|placeholder|aria-.*)$/;
const OF_IDENTITY = /^(id|class|name|for|type|role|aria-(controls|labelledby|describedby|owns))$/;

/** Rule "identity": a state that a locator asks for is an expected value, so losing it is no drift. */
export function lostState(pairing: Pairing): Reason | undefined {
  const { question } = pairing;
  const units = staleUnits(question);
  const lost = stateLost(units, pairing);
  if (lost) return { key: 'lost-state', asked: lost };
  const changed = units.flatMap(({ tokens }) => tokens).find((token) => isChangedValue(token, pairing));
  return changed && { key: 'other-value', asked: changed.source };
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
  // No field's value is recorded, nor a source's query. Where that is all that a step checks, it must not be dropped.
  if (![target, ...target.lineage].some(({ attrs }) => holds(attrs[token.name] ?? '')))
    return purpose.asserts && !purpose.readsText && /^(value|src)$/.test(token.name);
  const now = line.flatMap(({ attrs }) => attrs[token.name] ?? []);
  if (/^(true|false)$/.test(token.value) && now.length > 0) return !now.some(holds);
  if (line.some(({ attrs }) => Object.values(attrs).some(holds))) return false;
  if (OF_STATE.test(token.name)) return true;
  const isExpected = purpose.asserts && (!purpose.readsText || OF_CONTENT.test(token.name));
  return isExpected && now.length > 0;
}

export function statesAsked({ tokens, unread }: Unit): string[] {
  const words = tokens.flatMap((token) => {
    if (token.type === 'class' || token.type === 'id') return lastingWords(token.value);
    return token.type === 'attribute' && token.value !== 'false' ? lastingWords(`${token.name} ${token.value}`) : [];
  });
  return [...words, ...(unread?.classes ?? []).flatMap(lastingWords)].flatMap((word) => stateOf(word) ?? []);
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

/**
 * Whether a token's word for a state only names the element, as in `#open-menu`, `.error-text` or `.btn-danger`. It is
 * asked of a candidate that says the same as before and has no new state. `isOwn`: the token is about the element itself.
 */
function isOnlyAName(token: Token, isOwn: boolean, { target, candidate, record, question }: Pairing): boolean {
  if (token.type === 'id' || (token.type === 'attribute' && isTestId(token.name, question))) return true;
  if (token.type !== 'class') return false;
  const words = lastingWords(token.value);
  const isTone = words.flatMap((word) => stateOf(word) ?? []).every((state) => TONES.includes(state));
  const isClicked = isOwn && target.kind === 'control' && !question.purpose.asserts;
  const said = isOwn && target.kind === 'control' ? wordsOf(titleOf(candidate)) : [];
  if ((isClicked && isTone) || words.every((word) => !stateOf(word) || said.includes(word))) return true;

  const holdersOf = (element: SeenElement): Markup[] => (isOwn ? [element] : element.lineage);
  const classesOf = (element: SeenElement): string[] => holdersOf(element).flatMap(({ classes }) => classes);
  // A state that is lost leaves nothing in its place, or what the element's look-alikes have.
  const known = [target, ...record.rivals].flatMap(classesOf);
  const heirs = classesOf(candidate).filter((name) => !known.includes(name));
  const isWholeName = holdersOf(target).some(({ classes }) => classes.join() === token.value);
  const isEnding = stateOf(words.at(-1) ?? '') !== undefined;
  if (heirs.length === 0) return false;
  const isPartName = (name: string): boolean =>
    isGenerated(name) || lastingWords(name).some((word) => PART_WORDS.has(word));
  if (isTone) return !isEnding || (isWholeName && heirs.some(isPartName));
  return !isEnding && (isClicked || overlap(words, heirs.flatMap(lastingWords)) === 0);
}
