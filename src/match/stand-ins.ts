import { isPositional } from '../selector/locator.js';
import type { Markup } from '../snapshot/facts.js';
import { type ElementRecord, isInside, type SeenElement } from './element-record.js';
import type { Question } from './question.js';
import { sameText, squash } from './text/words.js';
import { canTake } from './vetoes/cannot-act.js';

/** What stands in for an element until a script has run is off, or is the same markup with an id or class left out. */
export function mayBePlaceholder(recorded: SeenElement, element: SeenElement): boolean {
  if (recorded.enabled && !element.enabled) return true;
  if (isPartOf(element, recorded) && sizeOf(element) < sizeOf(recorded)) return true;
  // A script may mark a container as ready, and leave the element itself as it is.
  const [was, is] = [recorded, element].map((seen) => [seen, ...seen.lineage]) as [Markup[], Markup[]];
  const isPart = was.every((markup, depth) => is[depth] && isPartOf(is[depth], markup));
  return isPart && was.some((markup, depth) => is[depth] && sizeOf(is[depth]) < sizeOf(markup));
}

const isPartOf = ({ tag, attrs, classes }: Markup, whole: Markup): boolean =>
  tag === whole.tag &&
  classes.every((name) => whole.classes.includes(name)) &&
  Object.entries(attrs).every(([name, value]) => whole.attrs[name] === value);

const sizeOf = ({ attrs, classes }: Markup): number => classes.length + Object.keys(attrs).length;

/**
 * A locator finds `current`, its step fails, and the matcher prefers `best`. That is mostly a real failure, and the
 * other element merely shows what the test expects. It is drift only on evidence other than the expected value.
 */
export function isDisplaced(record: ElementRecord, current: SeenElement, best: SeenElement, asked: Question): boolean {
  const [target] = record.targets;
  if (isInside(best, current.ref)) {
    if (!canTake(current, asked.purpose.need)) return true;
    // The wrapper has only taken in what stood beside the element before, such as its heading.
    const extra = squash(current.text).replace(squash(best.text), '');
    const beside = [target.before, target.label, target.context.heading, target.after].map(squash).filter(Boolean);
    const isSameState = current.text === best.text && target.kind !== 'content' && current.kind === 'content';
    return isSameState || (extra !== '' && beside.includes(extra));
  }
  if (asked.units.some(isPositional) && !(target.kind !== 'content' && target.kind !== current.kind)) return false;
  if (!canTake(current, asked.purpose.need)) return true;
  const labelOf = (element: SeenElement): string => (element.kind === 'control' ? '' : element.label);
  const isOther = labelOf(current) !== '' && !sameText(labelOf(current), labelOf(target));
  return isOther && sameText(labelOf(best), labelOf(target));
}
