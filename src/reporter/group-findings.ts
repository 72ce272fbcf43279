import type { Finding, RootCause } from '../events/finding.js';
import type { SourceLocation } from '../events/link.js';
import type { TestRef } from '../patch/fix-plan.js';
import { addTo } from '../portable/add-to.js';
import { unitsOf } from '../selector/dialects.js';
import { startsWith } from '../selector/renames.js';
import { entriesOf, type LogEntry, type LoggedFinding } from './log-entry.js';
import { keyOfTest } from './same-test.js';

/** One distinct finding: every occurrence with the same id and outcome, and for a refusal the same cause. */
export interface FindingGroup {
  id: string;
  /** The occurrence that speaks for the rest. */
  finding: Finding;
  confirmed: boolean;
  location: SourceLocation;
  tests: TestRef[];
  occurrences: LoggedFinding[];
}

const OUTCOME_ORDER = ['refused', 'warning', 'healed', 'proposed'];
/** A heal that the model made for one test and the memory repeated for the next is the model's. */
const BY_ORDER = ['model', 'rules', 'memory'];

/** The result does not depend on the order in which tests ended, so shards and workers do not show in it. */
export function groupFindings(log: LogEntry[]): FindingGroup[] {
  const counted = entriesOf(log, 'finding').filter(
    ({ finding, attempt }) => finding.outcome !== 'refused' || attempt === 'failed',
  );
  const places = entriesOf(log, 'plan')[0]?.plan.places;
  const causes = new Map<string, string>();
  const keyOf = (occurrence: LoggedFinding): string => {
    const { id, finding, test } = occurrence;
    if (finding.outcome !== 'refused') return `${id} ${finding.outcome}`;
    // The retries of one test are one failure, even where a value on the page differs.
    const step = `${id} ${keyOfTest(test)}`;
    causes.set(step, causes.get(step) ?? causeOf(occurrence).key);
    return `${id} refused ${causes.get(step)}`;
  };
  const groups = groupBy(counted.sort(representativeFirst), keyOf).map((occurrences): FindingGroup => {
    const [first] = occurrences;
    return {
      id: first.id,
      finding: first.finding,
      confirmed: confirms(first),
      location: places?.[first.id] ?? locationOf(first),
      tests: distinctTests(occurrences),
      occurrences,
    };
  });
  return groups.sort(
    (a, b) =>
      OUTCOME_ORDER.indexOf(a.finding.outcome) - OUTCOME_ORDER.indexOf(b.finding.outcome) ||
      byPlace(a.location, b.location) ||
      compare(a.id, b.id),
  );
}

/** It is a heal or a proposal, which `forget` can drop. */
export const hasReplacement = ({ outcome, proposal }: Finding): boolean =>
  outcome === 'healed' || proposal !== undefined;

export const confirms = ({ finding, attempt }: LoggedFinding): boolean =>
  finding.outcome === 'healed' && attempt === 'passed';

/** Retries and `--repeat-each` count once. */
export function distinctTests(occurrences: { test: TestRef }[]): TestRef[] {
  const tests = occurrences.map(({ test }) => test).sort(byTest);
  return groupBy(tests, keyOfTest).map(([test]) => test);
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()];
}

export const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

type Place = Pick<SourceLocation, 'file' | 'line'>;
const byPlace = (a: Place, b: Place): number => compare(a.file, b.file) || a.line - b.line;

const byTest = (a: TestRef, b: TestRef): number =>
  byPlace(a, b) || compare(a.title, b.title) || compare(a.project, b.project) || compare(a.id, b.id);

const representativeFirst = (a: LoggedFinding, b: LoggedFinding): number =>
  Number(confirms(b)) - Number(confirms(a)) ||
  BY_ORDER.indexOf(a.finding.by) - BY_ORDER.indexOf(b.finding.by) ||
  byTest(a.test, b.test) ||
  b.retry - a.retry;

/** The call that went stale, as far as the replacement tells; else the last call of the chain, or the step. */
function locationOf({ finding: { chain, stack, replacement }, test }: LoggedFinding): SourceLocation {
  const stale =
    replacement && chain.find(({ selector }) => !startsWith(unitsOf(replacement.selector), unitsOf(selector)));
  const { file, line, column } = (stale ?? chain.at(-1))?.stack[0] ?? stack[0] ?? { ...test, column: 1 };
  return { file, line, column };
}

export interface CauseGroup {
  cause: RootCause;
  findings: string[];
  tests: number;
}

/** The run's refusals by root cause, the one that fails most tests first. */
export function groupCauses(groups: FindingGroup[]): CauseGroup[] {
  const refusals = groups.filter(({ finding }) => finding.outcome === 'refused');
  return groupBy(refusals, (group) => causeOf(group).key)
    .map((same): CauseGroup => {
      const occurrences = same.flatMap((group) => group.occurrences);
      const causes = occurrences.map(causeOf);
      return {
        cause: {
          ...causeOf(same[0]),
          staleTokens: [...new Set(causes.flatMap(({ staleTokens }) => staleTokens))],
          lastGreenCommit: causes.find(({ lastGreenCommit }) => lastGreenCommit)?.lastGreenCommit,
          modelNote: causes.find(({ modelNote }) => modelNote)?.modelNote,
        },
        findings: [...new Set(occurrences.map(({ id }) => id))],
        tests: distinctTests(occurrences).length,
      };
    })
    .sort((a, b) => b.tests - a.tests || compare(a.cause.key, b.cause.key));
}

export const causeOf = ({ id, finding }: Pick<LoggedFinding, 'id' | 'finding'>): RootCause =>
  finding.cause ?? { key: id, summary: finding.reason, evidence: [], staleTokens: [] };
