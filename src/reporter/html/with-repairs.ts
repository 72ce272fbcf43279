import { type DetailedFinding, detailFindings } from '../detail-findings.js';
import { entriesOf, type LogEntry, type LoggedFinding, type LoggedRepair } from '../log-entry.js';
import { keyOfTest } from '../same-test.js';
import { summarise } from '../summarise.js';
import type { Verdict } from '../verdicts.js';
import type { Card, CardKind, ReportData, ShownTest } from './report-data.js';
import { idOf, inOrder } from './to-cards.js';

type Edit = LoggedRepair['edits'][number];
type Left = LoggedRepair['left'][number];

/** The cards that say why a test fails. */
const OF_FAILURES: CardKind[] = ['refusal', 'undiagnosed', 'flaky', 'proposal', 'observed', 'unconfirmed', 'left'];

const WHAT_IT_DOES: Record<Exclude<Edit['kind'], 'step'>, string> = {
  locator: 'Changes a locator',
  wait: 'Ends a race',
  timeout: 'Lengthens a timeout',
  'expected-value': 'Changes an expected value',
};

/** The report after each `repair` since the run. What one has settled gives way to its result. */
export function withRepairs(data: ReportData, log: LogEntry[]): ReportData {
  const detail = (finding: LoggedFinding): DetailedFinding[] => {
    const own = [...entriesOf(log, 'run'), finding];
    return detailFindings(own, summarise(own));
  };
  return entriesOf(log, 'repair').reduce((before, repair) => withRepair(before, repair, detail), data);
}

function withRepair(
  data: ReportData,
  { at, summary, edits, left }: LoggedRepair,
  detail: (finding: LoggedFinding) => DetailedFinding[],
): ReportData {
  const findings = [...data.findings];
  const add = (finding: LoggedFinding | undefined): number[] =>
    (finding ? detail(finding) : []).map((detailed) => findings.push(detailed) - 1);
  const written = edits.filter((edit) => edit.written);
  const judged = new Set([...written.flatMap(({ tests }) => tests), ...left].map(keyOfTest));
  const failed = [...left, ...data.failed.filter((test) => !judged.has(keyOfTest(test)))];
  const failing = new Set(failed.map(keyOfTest));
  const shown = ({ title, file, line, project }: Omit<ShownTest, 'hasFailed'>): ShownTest => ({
    ...{ title, file, line, project },
    hasFailed: failing.has(keyOfTest({ title, file, project })),
  });

  const unexplained = new Map(left.map((test) => [keyOfTest(test), test]));
  const kept = data.cards.flatMap((card): Card[] => {
    const { id, kind, sentence } = card;
    if (edits.some((edit) => edit.id === id && (edit.written || kind === 'unwritten'))) return [];
    if (!OF_FAILURES.includes(kind)) return [{ ...card, tests: card.tests.map(shown) }];
    // Where repair has found the same, the run's card says more: it has the commits, and the page before any try.
    const same = card.tests.flatMap((test) => {
      const again = unexplained.get(keyOfTest(test));
      return kind === 'refusal' && again && sentence === sentenceOf(again) ? again : [];
    });
    for (const test of same) unexplained.delete(keyOfTest(test));
    const tests = [...same, ...card.tests.filter((test) => !judged.has(keyOfTest(test)))].map(shown);
    return tests.length > 0 ? [{ ...card, tests, verdict: same[0] ? verdictOf(same[0]) : card.verdict }] : [];
  });
  const ofEdits = edits
    .filter((edit) => !kept.some(({ id }) => id === edit.id))
    .map((edit): Card => ({ ...cardOfEdit(edit), findings: add(edit.finding), tests: edit.tests.map(shown) }));
  const ofLeft = [...unexplained].map(
    ([key, test]): Card => ({
      id: idOf(`left ${key}`),
      kind: 'left',
      verdict: verdictOf(test),
      sentence: sentenceOf(test),
      findings: add(test.finding),
      tests: [shown(test)],
      related: [],
    }),
  );
  const cards = inOrder([...ofLeft, ...ofEdits, ...kept]);
  return { ...data, repair: { at, summary }, findings, cards, failed: failed.map(shown) };
}

const verdictOf = ({ verdict, finding }: Left): Verdict =>
  verdict !== 'unknown' ? verdict : finding ? 'refused' : 'undiagnosed';

function sentenceOf({ reason, finding }: Left): string {
  const { change } = finding?.finding.explanation ?? {};
  return change && reason.includes(change) ? change : reason;
}

function cardOfEdit(edit: Edit): Omit<Card, 'findings' | 'tests'> {
  const { id, file, line, hunk, written, review, proof, appEdit } = edit;
  return {
    id,
    ...(written ? { kind: 'written', verdict: 'repaired' } : { kind: 'unwritten', verdict: 'proposal' }),
    sentence: review ?? undefined,
    edit: { id, file, line, hunk, isInPatch: false, repair: { does: whatItDoes(edit), proof, appEdit } },
    related: [],
  };
}

function whatItDoes({ kind, hunk }: Edit): string {
  if (kind !== 'step') return WHAT_IT_DOES[kind];
  const adds = /^\+/m.test(hunk);
  const removes = /^-/m.test(hunk);
  return adds && removes ? 'Changes a step' : adds ? 'Adds a step' : 'Removes a step';
}
