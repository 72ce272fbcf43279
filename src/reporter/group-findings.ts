import type { Finding } from '../events/finding.js';
import type { SourceLocation } from '../events/link.js';
import type { TestRef } from '../patch/fix-plan.js';
import { entriesOf, type LogEntry, type Sighting } from './log-entry.js';

/** One distinct finding: every sighting with the same id and outcome. */
export interface FindingGroup {
  id: string;
  /** The sighting that speaks for the rest. */
  finding: Finding;
  confirmed: boolean;
  location: SourceLocation;
  tests: TestRef[];
  sightings: Sighting[];
}

const OUTCOME_ORDER = ['refused', 'warning', 'healed', 'proposed'];
/** A heal that the model made for one test and the memory repeated for the next is the model's. */
const BY_ORDER = ['model', 'rules', 'memory'];

/** The result does not depend on the order in which tests ended, so shards and workers do not show in it. */
export function groupFindings(log: LogEntry[]): FindingGroup[] {
  const counted = entriesOf(log, 'finding').filter(
    ({ finding, attempt }) => finding.outcome !== 'refused' || attempt === 'failed',
  );
  const groups = groupBy(counted.sort(bySpokesman), ({ id, finding }) => `${id} ${finding.outcome}`).map(
    (sightings): FindingGroup => {
      const [first] = sightings;
      return {
        id: first.id,
        finding: first.finding,
        confirmed: confirms(first),
        location: locationOf(first),
        tests: distinctTests(sightings),
        sightings,
      };
    },
  );
  return groups.sort(
    (a, b) =>
      OUTCOME_ORDER.indexOf(a.finding.outcome) - OUTCOME_ORDER.indexOf(b.finding.outcome) ||
      byPlace(a.location, b.location) ||
      compare(a.id, b.id),
  );
}

export const confirms = ({ finding, attempt }: Sighting): boolean =>
  finding.outcome === 'healed' && attempt === 'passed';

/** Retries and `--repeat-each` count once. */
export function distinctTests(sightings: { test: TestRef }[]): TestRef[] {
  const tests = sightings.map(({ test }) => test).sort(byTest);
  return groupBy(tests, ({ project, file, title }) => JSON.stringify([project, file, title])).map(([test]) => test);
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

type Place = Pick<SourceLocation, 'file' | 'line'>;
const byPlace = (a: Place, b: Place): number => compare(a.file, b.file) || a.line - b.line;

const byTest = (a: TestRef, b: TestRef): number =>
  byPlace(a, b) || compare(a.title, b.title) || compare(a.project, b.project) || compare(a.id, b.id);

const bySpokesman = (a: Sighting, b: Sighting): number =>
  Number(confirms(b)) - Number(confirms(a)) ||
  BY_ORDER.indexOf(a.finding.by) - BY_ORDER.indexOf(b.finding.by) ||
  byTest(a.test, b.test) ||
  b.retry - a.retry;

/** The call that went stale, as far as the replacement tells; else the last call of the chain, or the step. */
function locationOf({ finding: { chain, stack, replacement }, test }: Sighting): SourceLocation {
  const stale =
    replacement && chain.find(({ selector }) => !`${replacement.selector} >> `.startsWith(`${selector} >> `));
  const { file, line, column } = (stale ?? chain.at(-1))?.stack[0] ?? stack[0] ?? { ...test, column: 1 };
  return { file, line, column };
}
