import { textSatisfies } from '../../selector/query.js';
import { isPositional, subjectOf, textsOf } from '../../selector/units.js';
import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import type { Pairing } from '../pairing.js';

/** Rule 5: what the locator says about the element's row or place still binds. */
export function parameter({ target, candidate, question, record }: Pairing): string | undefined {
  const { units, scope, purpose } = question;
  const subject = subjectOf(units);
  // A filter belongs to the unit before it, so only those before the subject speak of the surroundings.
  const asked = units.slice(scope?.units ?? 0, subject).flatMap(textsOf);
  const missing = asked.find((text) => !surroundingsOf(candidate).some((near) => textSatisfies(near, text)));
  if (missing) return `the locator asks for ${quoted(missing.value)}, which is not around it`;

  const picksByPlace = units.slice(scope?.units ?? 0).some((unit) => unit.syntax !== 'xpath' && isPositional(unit));
  const judgesOrder = picksByPlace && (purpose.asserts || purpose.readsText) && record.count === 1;
  const [[was, of], [is, ofNow]] = [target.context.rank, candidate.context.rank];
  const fromEnd = units.some(({ tokens }) => tokens.some(({ source }) => /^nth=-|^:(nth-)?last-/.test(source)));
  const moved = fromEnd ? of - was !== ofNow - is : was !== is;
  return judgesOrder && moved && of > 1 ? 'the locator picks by position, and it is now in another' : undefined;
}

function surroundingsOf({ name, text, label, context, lineage }: Sighting): string[] {
  const row = context.item?.texts ?? [];
  const named = lineage.map(({ attrs }) => attrs['aria-label'] ?? '');
  return [name, text, label, context.heading, context.dialog, ...row, [...row, text].join(' '), ...named];
}
