import type { Markup } from '../dom/facts.js';
import type { Sighting } from './element-record.js';

/** What stands in for an element until a script has run is off, or is the same markup with an id or class left out. */
export function mayBePlaceholder(recorded: Sighting, element: Sighting): boolean {
  if (recorded.enabled && !element.enabled) return true;
  if (isPartOf(element, recorded) && sizeOf(element) < sizeOf(recorded)) return true;
  // A script may mark a container as ready, and leave the element itself as it is.
  const [was, is] = [recorded, element].map((sighting) => [sighting, ...sighting.lineage]) as [Markup[], Markup[]];
  const isPart = was.every((markup, depth) => is[depth] && isPartOf(is[depth], markup));
  return isPart && was.some((markup, depth) => is[depth] && sizeOf(is[depth]) < sizeOf(markup));
}

const isPartOf = ({ tag, attrs, classes }: Markup, whole: Markup): boolean =>
  tag === whole.tag &&
  classes.every((name) => whole.classes.includes(name)) &&
  Object.entries(attrs).every(([name, value]) => whole.attrs[name] === value);

const sizeOf = ({ attrs, classes }: Markup): number => classes.length + Object.keys(attrs).length;
