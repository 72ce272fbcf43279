import type { SeenElement } from '../../match/element-record.js';
import type { Unit } from '../../selector/locator.js';

/** Controls times elements. Past this, a query by name or label takes over 0.1 s, which a spare selector is not worth. */
const MOST_LABEL_SEARCH = 2_500_000;

const LABELABLE = /^(button|input|select|textarea|meter|output|progress)$/;

/**
 * Tells the selectors that would be slow on this page. A query by name or label asks each control for its labels, and
 * for each the browser walks the whole page. If the stale selector does so too, the test is used to the cost.
 */
export function slowQueries(stale: Unit[], candidates: SeenElement[]): (draft: Unit[]) => boolean {
  const controls = candidates.filter(({ tag }) => LABELABLE.test(tag)).length;
  const isCostly = controls * candidates.length > MOST_LABEL_SEARCH && !readsLabels(stale);
  return (draft) => isCostly && readsLabels(draft);
}

const readsLabels = (units: Unit[]): boolean =>
  units.some(({ query }) => query?.by === 'label' || (query?.by === 'role' && query.name !== undefined));
