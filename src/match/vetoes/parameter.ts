import type { Reason } from '../../reasons/reason.js';
import { isPositional, subjectOf, textSatisfies, textsOf, type Unit } from '../../selector/locator.js';
import type { SeenElement } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { asksForLabelOf } from '../holds.js';
import { staleUnits } from '../question.js';

/** Rule "stale part": what the locator says about the element's row or place still binds. */
export function parameter({ target, candidate, question, record }: Pairing): Reason | undefined {
  const { units, scope, purpose } = question;
  const subject = subjectOf(units);
  // A filter belongs to the unit before it, so only those before the subject speak of the surroundings.
  const outer = units.slice(scope?.units ?? 0, subject);
  // A field's own label is its wording, which is judged as such.
  const asked = outer.filter((unit) => purpose.asserts || !asksForLabelOf(unit, target)).flatMap(textsOf);
  const missing = asked.find((text) => !surroundingsOf(candidate).some((near) => textSatisfies(near, text)));
  if (missing) return { key: 'missing-parameter', asked: missing.value };

  // An XPath may name the cells of its row in ways that are not taken apart.
  const lostCell = staleUnits(question)
    .flatMap(({ syntax, unread }) => (syntax === 'xpath' ? (unread?.texts ?? []) : []))
    .find(
      (text) =>
        text !== target.text &&
        cellsBy(target).includes(text) &&
        !surroundingsOf(candidate).some((near) => near.includes(text)),
    );
  if (lostCell) return { key: 'missing-parameter', asked: lostCell };

  const picksByPlace = record.wasFirstOfSeveral || staleUnits(question).some(picksItem);
  const judgesOrder = picksByPlace && (purpose.asserts || purpose.readsText) && record.count === 1;
  const [[was, of], [is, ofNow]] = [target.context.rank, candidate.context.rank];
  const fromEnd = units
    .filter(picksItem)
    .some(({ tokens }) => tokens.some((token) => token.type === 'position' && token.fromEnd));
  const moved = fromEnd ? of - was !== ofNow - is : was !== is;
  return judgesOrder && moved && of > 1 ? { key: 'other-position' } : undefined;
}

/** Most positions in an XPath only spell out the way to an element. That of a row says which row. */
const picksItem = (unit: Unit): boolean =>
  isPositional(unit) && (unit.syntax !== 'xpath' || /^(li|tr)$/.test(unit.tokens[0]?.source ?? ''));

const cellsBy = ({ context }: SeenElement): string[] => (context.item?.row ? context.item.texts : []);

function surroundingsOf({ name, text, label, context, lineage }: SeenElement): string[] {
  const row = context.item?.texts ?? [];
  const named = lineage.map(({ attrs }) => attrs['aria-label'] ?? '');
  return [name, text, label, context.heading, context.dialog, ...row, [...row, text].join(' '), ...named];
}
