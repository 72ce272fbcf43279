import { isPositional } from '../selector/units.js';
import { type ElementRecord, isInside, type Sighting } from './element-record.js';
import type { Question } from './question.js';
import { canTake } from './vetoes/cannot-act.js';
import { sameText, squash } from './words.js';

/**
 * A locator finds `current`, its step fails, and the matcher prefers `best`. That is mostly a real failure, and the
 * other element merely shows what the test expects. It is drift only on evidence other than the expected value.
 */
export function isDisplaced(record: ElementRecord, current: Sighting, best: Sighting, question: Question): boolean {
  const [target] = record.targets;
  if (isInside(best, current.ref)) {
    if (!canTake(current, question.purpose.need)) return true;
    // The wrapper has only taken in what stood beside the element before, such as its heading.
    const extra = squash(current.text).replace(squash(best.text), '');
    const beside = [target.before, target.label, target.context.heading, target.after].map(squash).filter(Boolean);
    const isSameState = current.text === best.text && target.kind !== 'content' && current.kind === 'content';
    return isSameState || (extra !== '' && beside.includes(extra));
  }
  if (question.units.some(isPositional) && !(target.kind !== 'content' && target.kind !== current.kind)) return false;
  if (!canTake(current, question.purpose.need)) return true;
  const labelOf = (element: Sighting): string => (element.kind === 'control' ? '' : element.label);
  const isOther = labelOf(current) !== '' && !sameText(labelOf(current), labelOf(target));
  return isOther && sameText(labelOf(best), labelOf(target));
}
