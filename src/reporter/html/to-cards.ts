import { createHash } from 'node:crypto';
import { type Fix, hasEdits } from '../../patch/fix-plan.js';
import { addTo } from '../../portable/add-to.js';
import type { DetailedFinding } from '../detail-findings.js';
import { entriesOf, type LogEntry, planOf, wholePlanOf } from '../log-entry.js';
import { keyOfTest } from '../same-test.js';
import type { Summary } from '../summary.js';
import { VERDICTS, verdictOf } from '../verdicts.js';
import type { Card, CardKind, ShownEdit, ShownTest } from './report-data.js';

type Test = Omit<ShownTest, 'hasFailed'>;
type Draft = Pick<Card, 'id' | 'kind' | 'edit' | 'cause' | 'place' | 'sentence'> & {
  findings: DetailedFinding[];
  tests?: Test[];
  related?: string[];
};

/** Why a heal is not simply in the patch. */
const TO_REVIEW: Partial<Record<CardKind, string>> = {
  model: 'The model chose this element.',
  forgotten: 'This replacement was rejected. It is out of the patch, and will not be offered again.',
  'lost-edit': 'Its edit also served a heal that was rejected, and has left the patch with it.',
  unpatched: 'It was healed, but there is no safe edit for it.',
  unconfirmed: 'Its test did not pass, so this heal is neither remembered nor patched.',
  carried: 'Other locators showed this rename. No test reached this one, so it is not in the patch.',
};
const UNDIAGNOSED =
  "It failed outside any step that is watched, as at a plain expect, or with healing off. The test runner's own report has the error.";

/** Sorts a run by what a reviewer has to decide. Every finding and every failed test is on at least one card. */
export function toCards(log: LogEntry[], summary: Summary, findings: DetailedFinding[]): Card[] {
  const ofEdits = editCards(log, findings);
  const taken = new Set(ofEdits.flatMap((card) => card.findings));
  const rest = findings.filter((finding) => !taken.has(finding));
  const isPlainRefusal = ({ outcome, proposal }: DetailedFinding): boolean => outcome === 'refused' && !proposal;
  const plainRefusals = finderIn(rest.filter(isPlainRefusal), ({ cause }) => cause ?? '');
  const ofCauses = summary.causes.flatMap(({ key, summary: shared }): Draft[] => {
    const refusals = plainRefusals([key]);
    const sentence = refusals.length > 1 ? shared : undefined;
    return refusals.length > 0 ? [{ id: idOf(key), kind: 'refusal', cause: key, sentence, findings: refusals }] : [];
  });
  const flaky = (summary.flaky ?? []).map(
    ({ test, reason, race }): Draft => ({
      id: idOf(`flaky ${keyOfTest(test)}`),
      kind: 'flaky',
      sentence: reason,
      place: race?.location,
      findings: [],
      tests: [test],
    }),
  );
  const raced = new Set(summary.flaky?.map(({ test }) => keyOfTest(test)));
  const undiagnosed = summary.undiagnosed
    .filter((test) => !raced.has(keyOfTest(test)))
    .map(
      (test): Draft => ({
        id: idOf(keyOfTest(test)),
        kind: 'undiagnosed',
        sentence: UNDIAGNOSED,
        findings: [],
        tests: [test],
      }),
    );
  const alone = rest.filter((finding) => !isPlainRefusal(finding)).map(cardMaker(log, findings));

  const failed = new Set(failedTestsOf(log).map(keyOfTest));
  const positions = new Map(findings.map((finding, index) => [finding, index]));
  const toCard = ({
    findings: own,
    tests = own.flatMap((finding) => finding.tests),
    related = [],
    ...draft
  }: Draft): Card => {
    const { kind } = draft;
    const [first] = own;
    const isRaced = kind === 'flaky' || (kind === 'refusal' && tests.every((test) => raced.has(keyOfTest(test))));
    const verdicts = own.map(verdictOf);
    const ofFindings = verdicts.includes('bug') ? 'bug' : (verdicts[0] ?? 'undiagnosed');
    const said = first?.outcome === 'healed' ? undefined : (first?.explanation?.change ?? first?.reason);
    return {
      ...draft,
      verdict: isRaced ? 'flaky' : TO_REVIEW[kind] ? 'review' : ofFindings,
      sentence: draft.sentence ?? TO_REVIEW[kind] ?? said,
      findings: own.map((finding) => positions.get(finding) as number),
      tests: distinct(tests).map((test) => ({ ...test, hasFailed: failed.has(keyOfTest(test)) })),
      related,
    };
  };
  return inOrder([...flaky, ...ofEdits, ...ofCauses, ...undiagnosed, ...alone].map(toCard));
}

export function inOrder(cards: Card[]): Card[] {
  const order = Object.keys(VERDICTS);
  return cards.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
}

export const failedTestsOf = (log: LogEntry[]): ShownTest[] =>
  distinct(entriesOf(log, 'end')[0]?.failedTests ?? []).map((test) => ({ ...test, hasFailed: true }));

const distinct = (tests: Test[]): Test[] => [
  ...new Map(
    tests.map(({ title, file, line, project }) => [
      keyOfTest({ title, file, project }),
      { title, file, line, project },
    ]),
  ).values(),
];

export const idOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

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
    const own = withIds(findingIds).filter(
      ({ outcome, proposal }) => outcomes.includes(outcome) && (kind !== 'proposal' || proposal),
    );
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
  const idOfCard = ({ id, outcome, cause }: DetailedFinding): string => `${id}-${cause ? idOf(cause) : outcome}`;
  const kindOf = ({ id, outcome, state, forgotten, replacement }: DetailedFinding): CardKind => {
    if (forgotten) return 'forgotten';
    if (outcome !== 'healed')
      return ({ refused: 'proposal', warning: 'warning', proposed: 'observed' } as const)[outcome];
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
