import type { Alternative, Rename } from '../../events/finding.js';
import { listItems } from '../../selector/css-list.js';
import { dialectOf, partsIn } from '../../selector/dialects.js';
import { cssCall } from '../../selector/locator.js';
import { type Renaming, renamedSpans, withSpans } from './renamed-spans.js';

/**
 * An alternative in which a list with commas keeps its other items, if it has in the list's place what a rename makes of
 * one item. The page confirmed that item, and the others had found nothing else there.
 */
export function withWholeList(stale: string, alternative: Alternative, renames: Rename[]): Alternative | undefined {
  const was = partsIn(stale);
  const is = partsIn(alternative.selector);
  const [changed, another] = [...was.keys()].filter((index) => was[index]?.source !== is[index]?.source);
  if (was.length !== is.length || changed === undefined || another !== undefined) return undefined;
  const [list, lone] = [was[changed], is[changed]].map((part) => part?.source ?? '') as [string, string];
  const renaming: Renaming = { renames, testIdAttributes: [] };
  const items = listItems(list);
  const item = items.findIndex((each) => each !== lone && withSpans(each, renamedSpans(each, renaming)) === lone);
  if (items.length < 2 || item < 0) return undefined;
  const end = items.slice(0, item + 1).reduce((done, each) => list.indexOf(each, done) + each.length, 0);
  const whole = list.slice(0, end - (items[item]?.length ?? 0)) + lone + list.slice(end);
  return {
    ...alternative,
    selector: dialectOf(stale).print(is.map(({ source }, index) => cssCall(index === changed ? whole : source))),
  };
}

/** How many items of its lists a selector loses. They may serve other pages, which this run did not see. */
export function lostItems(stale: string, fresh: string): number {
  const extras = (selector: string): number =>
    partsIn(selector).reduce((sum, { source, isPlain }) => sum + (isPlain ? listItems(source).length - 1 : 0), 0);
  return Math.max(extras(stale) - extras(fresh), 0);
}
