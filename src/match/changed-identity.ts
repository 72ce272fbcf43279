import { isPositional, type Unit } from '../selector/units.js';
import { type ElementRecord, type Sighting, titleOf } from './element-record.js';
import { conflictBetween } from './meaning.js';
import { anchorsOf, hasSameName, hasWords } from './pairing.js';
import { sameText, sharesWord } from './words.js';

/**
 * Whether a locator that still works has moved on to another element. Changed words alone do not show that, since
 * data changes from run to run; the old element being still there, or the new one having been there, does.
 */
export function changedIdentity(before: ElementRecord, now: ElementRecord, units: Unit[]): boolean {
  const [[was], [is]] = [before.targets, now.targets];
  const isData = was.kind === 'content';
  const nameOf = (element: Sighting): string => (isData ? element.label : titleOf(element));
  const isRenamed =
    hasWords(nameOf(was)) && hasWords(nameOf(is)) && (isData ? !sameText(was.label, is.label) : !hasSameName(was, is));
  if (isRenamed) {
    if (was.kind === 'control' && conflictBetween(nameOf(was), nameOf(is))) return true;
    const isAmong = (record: ElementRecord, element: Sighting): boolean =>
      [...record.rivals.map(nameOf), ...(isData ? [] : record.known)].some((name) => sameText(name, nameOf(element)));
    if (isAmong(now, was) && !isAmong(before, was)) return true;
    if (anchorsOf(was, is, before.rivals).length > 0) return false;
    const isCommand = was.role === 'button' || was.kind === 'field';
    return isAmong(before, is) || (isCommand && units.some(isPositional) && !sharesWord(nameOf(was), nameOf(is)));
  }
  const keyOf = ({ context: { item } }: Sighting): string => (item?.row ? (item.keys[0] ?? '') : '');
  const isInRow = (element: Sighting): boolean => element.context.item?.texts.includes(keyOf(was)) ?? false;
  return !isData && keyOf(was) !== '' && keyOf(is) !== '' && !isInRow(is) && now.rivals.some(isInRow);
}
