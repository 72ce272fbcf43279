import { createHash } from 'node:crypto';
import { type Fix, hasEdits } from '../../patch/fix-plan.js';
import { addTo } from '../../portable/add-to.js';
import type { DetailedFinding } from '../detail-findings.js';
import { entriesOf, type LogEntry, planOf, wholePlanOf } from '../log-entry.js';
import type { Summary } from '../summary.js';
import type { Card, CardKind, Section, ShownEdit, ShownTest } from './report-data.js';

type Test = Omit<ShownTest, 'hasFailed'>;
type Draft = Pick<Card, 'id' | 'kind' | 'edit' | 'cause' | 'flake'> & {
  findings: DetailedFinding[];
  tests?: Test[];
  related?: string[];
};

/** In the order in which they are shown. */
const SECTIONS: Record<CardKind, Section> = {
  refusal: 'bugs',
  undiagnosed: 'bugs',
  flaky: 'review',
  proposal: 'review',
  warning: 'review',
  model: 'review',
  forgotten: 'review',
  'lost-edit': 'review',
  unpatched: 'review',
  unconfirmed: 'review',
  observed: 'review',
  carried: 'review',
  fix: 'healed',
  remedy: 'healed',
};

/** Sorts a run by what a reviewer has to decide. Every finding and every failed test is on at least one card. */
export function toCards(log: LogEntry[], summary: Summary, findings: DetailedFinding[]): Card[] {
  const ofEdits = editCards(log, findings);
  const taken = new Set(ofEdits.flatMap((card) => card.findings));
  const rest = findings.filter((finding) => !taken.has(finding));
  const isPlainRefusal = ({ outcome, proposal }: DetailedFinding): boolean => outcome === 'refused' && !proposal;
  const plainRefusals = finderIn(rest.filter(isPlainRefusal), ({ id }) => id);
  const ofCauses = summary.causes.flatMap(({ key, findings: ids }): Draft[] => {
    const refusals = plainRefusals(ids);
    return refusals.length > 0 ? [{ id: idOf(key), kind: 'refusal', cause: key, findings: refusals }] : [];
  });
  const flaky = (summary.flaky ?? []).map(
    ({ test }, flake): Draft => ({
      id: idOf(`flaky ${nameOf(test)}`),
      kind: 'flaky',
      flake,
      findings: [],
      tests: [test],
    }),
  );
  const explained = new Set(summary.flaky?.map(({ test }) => nameOf(test)));
  const undiagnosed = summary.undiagnosed
    .filter((test) => !explained.has(nameOf(test)))
    .map((test): Draft => ({ id: idOf(nameOf(test)), kind: 'undiagnosed', findings: [], tests: [test] }));
  const alone = rest.filter((finding) => !isPlainRefusal(finding)).map(cardMaker(log, findings));

  const failed = new Set(failedTestsOf(log).map(nameOf));
  const positions = new Map(findings.map((finding, index) => [finding, index]));
  const order = Object.keys(SECTIONS);
  return [...ofEdits, ...ofCauses, ...undiagnosed, ...flaky, ...alone]
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
    .map(({ findings: own, tests = own.flatMap((finding) => finding.tests), related = [], ...card }) => ({
      ...card,
      section:
        card.kind === 'refusal' && tests.every((test) => explained.has(nameOf(test))) ? 'review' : SECTIONS[card.kind],
      findings: own.map((finding) => positions.get(finding) as number),
      tests: distinct(tests).map((test) => ({ ...test, hasFailed: failed.has(nameOf(test)) })),
      related,
    }));
}

export const failedTestsOf = (log: LogEntry[]): ShownTest[] =>
  distinct(entriesOf(log, 'end')[0]?.failedTests ?? []).map((test) => ({ ...test, hasFailed: true }));

const nameOf = ({ project, file, title }: Test): string => JSON.stringify([project, file, title]);

const distinct = (tests: Test[]): Test[] => [
  ...new Map(
    tests.map(({ title, file, line, project }) => [
      nameOf({ title, file, line, project }),
      { title, file, line, project },
    ]),
  ).values(),
];

const idOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

const placeOf = ({ location: { file, line, column } }: DetailedFinding): string => `${file}:${line}:${column}`;

/** Makes a function that gives the findings with some keys, in the order of the run. */
function finderIn(
  findings: DetailedFinding[],
  keyOf: (finding: DetailedFinding) => string,
): (keys: string[]) => DetailedFinding[] {
  const positions = new Map<string, number[]>();
  for (const [index, finding] of findings.entries()) addTo(positions, keyOf(finding), index);
  return (keys) =>
    [...new Set(keys)]
      .flatMap((key) => positions.get(key) ?? [])
      .sort((a, b) => a - b)
      .flatMap((index) => findings[index] ?? []);
}

function editCards(log: LogEntry[], findings: DetailedFinding[]): Draft[] {
  const { fixes, suggestions, carried = [] } = planOf(log);
  const shown = ({ id, file, line, hunk }: Pick<Fix, 'id' | 'file' | 'line' | 'hunk'>): ShownEdit => ({
    ...{ id, file, line, hunk },
    isInPatch: false,
  });
  const withIds = finderIn(findings, ({ id }) => id);
  const atPlaces = finderIn(findings, placeOf);
  const ofFixes = fixes.map((fix): Draft => {
    const { id, findingIds, scope, otherUsers, brittle } = fix;
    const healed = withIds(findingIds).filter(({ outcome }) => outcome === 'healed');
    // Only passed tests make an edit, but it also reaches those that use the same definition and failed.
    const reached = atPlaces(healed.map(placeOf));
    const own = reached.filter(({ outcome, state }) => outcome === 'healed' && state === 'unconfirmed');
    return {
      id,
      kind: healed.some(({ chosenByModel }) => chosenByModel) ? 'model' : 'fix',
      edit: { ...shown(fix), isInPatch: true, scope, otherUsers, brittle },
      findings: [...new Set([...healed, ...own.filter(({ replacement }) => replacement !== null)])],
      tests: reached.flatMap(({ tests }) => tests),
      related: healed.flatMap((finding) => finding.fixes.map((other) => other.id)).filter((other) => other !== id),
    };
  });
  const ofSuggestions = suggestions.filter(hasEdits).map((suggestion): Draft => {
    const { id, kind, text, findingIds } = suggestion;
    const outcomes = kind === 'proposal' ? ['refused'] : ['healed', 'proposed'];
    const own = withIds(findingIds).filter(({ outcome }) => outcomes.includes(outcome));
    const isObserved = own.some(({ outcome }) => outcome === 'proposed');
    return {
      id,
      kind: kind === 'proposal' ? kind : isObserved ? 'observed' : 'remedy',
      edit: { ...shown(suggestion), ...(kind !== 'proposal' && { text }) },
      findings: own,
      cause: own[0]?.cause ?? undefined,
    };
  });
  const unproven = carried.filter(({ state }) => state === 'unproven');
  return [
    ...ofFixes,
    ...ofSuggestions,
    ...unproven.map((edit): Draft => ({ id: edit.id, kind: 'carried', edit: shown(edit), findings: [] })),
  ];
}

/** Makes the card of a finding that has no edit. */
function cardMaker(log: LogEntry[], findings: DetailedFinding[]): (finding: DetailedFinding) => Draft {
  const fixedOnce = new Set(wholePlanOf(log).fixes.flatMap(({ findingIds }) => findingIds));
  const idOfCard = ({ id, outcome }: DetailedFinding): string => `${id}-${outcome}`;
  const kindOf = ({ id, outcome, state, forgotten, replacement }: DetailedFinding): CardKind => {
    if (outcome !== 'healed')
      return ({ refused: 'proposal', warning: 'warning', proposed: 'observed' } as const)[outcome];
    if (forgotten) return 'forgotten';
    if (state === 'unconfirmed') return 'unconfirmed';
    if (fixedOnce.has(id)) return 'lost-edit';
    return replacement === null ? 'remedy' : 'unpatched';
  };
  return (finding) => ({
    id: idOfCard(finding),
    kind: kindOf(finding),
    findings: [finding],
    cause: finding.cause ?? undefined,
    related: kindOf(finding) === 'lost-edit' ? findings.filter(({ forgotten }) => forgotten).map(idOfCard) : [],
  });
}
