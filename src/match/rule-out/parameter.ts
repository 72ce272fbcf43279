import { isPositional, textSatisfies, textsOf, type Unit } from '../../selector/locator.js';
import type { SeenElement } from '../element-record.js';
import { asksForLabelOf } from '../holds.js';
import type { Rule } from '../pair.js';
import { staleScopes, staleUnits } from '../question.js';

/** Rule "stale part": a text that the locator asks of the element's row or section still binds. */
export const missingParameter: Rule = ({ target, candidate, question }) => {
  const around = surroundingsOf(candidate);
  // A field's own label is its wording, which is judged as such.
  const asked = staleScopes(question)
    .filter((unit) => question.purpose.asserts || !asksForLabelOf(unit, target))
    .flatMap(textsOf);
  // An XPath may name the cells of its row in ways that are not taken apart.
  const cells = staleUnits(question)
    .flatMap(({ syntax, unread }) => (syntax === 'xpath' ? (unread?.texts ?? []) : []))
    .filter((text) => text !== target.text && target.context.item?.row && target.context.item.texts.includes(text))
    .map((value) => ({ value, match: 'loose' }) as const);
  const missing = [...asked, ...cells].find((text) => !around.some((near) => textSatisfies(near, text)));
  return missing && { key: 'missing-parameter', asked: missing.value };
};

function surroundingsOf({ name, text, label, context, lineage }: SeenElement): string[] {
  const row = context.item?.texts ?? [];
  const named = lineage.map(({ attrs }) => attrs['aria-label'] ?? '');
  return [name, text, label, context.heading, context.dialog, ...row, [...row, text].join(' '), ...named];
}

/** A locator that has come to find several means one of those. */
export const notAMatch: Rule = ({ candidate, question: { found } }) =>
  found?.isAmbiguous && !found.refs.includes(candidate.ref) ? { key: 'not-a-match' } : undefined;

/** A check of "the first row" is a check of the order, so the row must still be the first. */
export const otherPosition: Rule = ({ target, candidate, question, record }) => {
  const { units, purpose } = question;
  const picksByPlace = record.wasFirstOfSeveral || staleUnits(question).some(picksItem);
  if (!picksByPlace || !(purpose.asserts || purpose.readsText) || record.count !== 1) return undefined;
  const [index, count] = target.context.rank;
  const [indexNow, countNow] = candidate.context.rank;
  const isFromEnd = units
    .filter(picksItem)
    .some(({ tokens }) => tokens.some((token) => token.type === 'position' && token.fromEnd));
  const hasMoved = isFromEnd ? count - index !== countNow - indexNow : index !== indexNow;
  return hasMoved && count > 1 ? { key: 'other-position' } : undefined;
};

/** Most positions in an XPath only spell out the way to an element. That of a row says which row. */
const picksItem = (unit: Unit): boolean =>
  isPositional(unit) && (unit.syntax !== 'xpath' || /^(li|tr)$/.test(unit.tokens[0]?.source ?? ''));
