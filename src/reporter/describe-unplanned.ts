import type { FixPlan } from '../patch/fix-plan.js';
import { plural } from '../portable/text.js';
import type { FindingGroup } from './group-findings.js';
import { FAILURES_NAMED } from './html/report-data.js';

/** A sentence on the findings that planning had no time for, if there are any. */
export function describeUnplanned({ unplanned }: FixPlan, groups: FindingGroup[]): string | undefined {
  if (!unplanned) return undefined;
  const ids = new Set(unplanned);
  const places = [
    ...new Set(groups.filter(({ id }) => ids.has(id)).map(({ location }) => `${location.file}:${location.line}`)),
  ];
  const more = places.length > FAILURES_NAMED ? ` and ${places.length - FAILURES_NAMED} more` : '';
  const named = places.slice(0, FAILURES_NAMED).join(', ') + more;
  return `Planning ran out of time, so there is no edit for ${plural(places.length, 'locator')}: ${named}. A run of fewer tests has less to plan.`;
}
