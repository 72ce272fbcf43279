import { asksForState } from '../selector/conditions.js';
import { isPositional, subjectOf, textsOf, type Unit } from '../selector/locator.js';
import { type ElementRecord, hasSameName, type SeenElement, titleOf } from './element-record.js';
import { anchorsOf } from './hooks.js';
import { conflictBetween } from './text/meaning.js';
import { hasWords, sameText, sharesWord, stateOf, wordsOfName } from './text/words.js';

/**
 * Whether a locator that still works has moved on to another element. Changed words alone do not show that, since
 * data changes from run to run; the old element being still there, or the new one having been there, does.
 */
export function changedIdentity(before: ElementRecord, now: ElementRecord, units: Unit[]): boolean {
  const [was] = before.targets;
  const [is] = now.targets;
  const byPosition = units.some(isPositional);
  if (units.some(picksByPatternOrState) || (byPosition && [was, is].some(isOneOfMany))) return false;
  const isData = was.kind === 'content';
  const nameOf = (element: SeenElement): string => (isData ? element.label : titleOf(element));
  // The record has no way to tell whether a code in the name is still the same.
  if (/‹(secret|\d+)›/.test(nameOf(was))) return false;
  const isRenamed =
    hasWords(nameOf(was)) && hasWords(nameOf(is)) && (isData ? !sameText(was.label, is.label) : !hasSameName(was, is));
  if (isRenamed) {
    if (was.kind === 'control' && conflictBetween(nameOf(was), nameOf(is))) return true;
    const isAmong = (record: ElementRecord, element: SeenElement): boolean =>
      [...record.rivals.map(nameOf), ...(isData ? [] : record.known)].some((name) => sameText(name, nameOf(element)));
    // A class that passes between two elements that were both there marks a state, whatever it is called.
    const byClass = units[subjectOf(units)]?.tokens.some(({ type }) => type === 'class');
    if (byClass && !byPosition && isAmong(now, was) && isAmong(before, is)) return false;
    if (isAmong(now, was) && !isAmong(before, was)) return true;
    if (anchorsOf(was, is, before.rivals).length > 0) return false;
    const isCommand = was.role === 'button' || was.kind === 'field';
    return isAmong(before, is) || (isCommand && byPosition && !sharesWord(nameOf(was), nameOf(is)));
  }
  const keyOf = ({ context: { item } }: SeenElement): string => (item?.row ? (item.keys[0] ?? '') : '');
  const isInRow = (element: SeenElement): boolean => element.context.item?.texts.includes(keyOf(was)) ?? false;
  return !isData && keyOf(was) !== '' && keyOf(is) !== '' && !isInRow(is) && now.rivals.some(isInRow);
}

/** Such a locator is meant to find whichever element fits just now. */
const picksByPatternOrState = (unit: Unit): boolean =>
  asksForState(unit) ||
  textsOf(unit).some(({ match }) => match === 'pattern') ||
  unit.tokens.some((token) =>
    token.type === 'attribute'
      ? /^[\^$*]/.test(token.operator) || wordsOfName(`${token.name} ${token.value}`).some(stateOf)
      : token.type === 'class' && wordsOfName(token.value).some(stateOf),
  );

/** A position among rows or other data picks whatever is there. One in a toolbar or a form stands for one control. */
const isOneOfMany = (element: SeenElement): boolean =>
  element.context.item?.row === true ||
  (element.role !== 'button' && element.kind !== 'field') ||
  element.lineage.slice(0, 2).some(({ role }) => role === 'listitem') ||
  /\d/.test(titleOf(element));
