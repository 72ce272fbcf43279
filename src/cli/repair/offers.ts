import { fitTogether } from '../../patch/fit-together.js';
import type { Change, Fix, SuggestedFix } from '../../patch/fix-plan.js';
import { hasEdits } from '../../patch/fix-plan.js';
import { shortId } from '../../patch/to-fixes.js';
import { describeUnplanned } from '../../reporter/describe-unplanned.js';
import { groupFindings } from '../../reporter/group-findings.js';
import type { LoggedFinding, LoggedRepair } from '../../reporter/log-entry.js';
import { makePlan } from '../../reporter/make-plan.js';
import { describeBuildOutput } from '../../reporter/without-build-output.js';
import type { Attempt } from './attempt.js';

/** An edit that `repair` can show to the user. */
export interface Offer {
  change: Change & Partial<Fix>;
  kind: LoggedRepair['edits'][number]['kind'];
  /** What it mends. One that is a guess comes first. */
  findings: LoggedFinding[];
  /** For a wait: the race that it ends. */
  race?: string;
  /** Why it is not proven, if it is not. */
  unproven?: string;
}

const KINDS: Partial<Record<SuggestedFix['kind'], Offer['kind']>> = {
  steps: 'step',
  route: 'step',
  listbox: 'step',
  'overlay-handler': 'step',
  timeout: 'timeout',
  'expected-text': 'expected-value',
};

/**
 * The edits behind the attempts that passed, and then those that only moved a test forward. `say` is told of those
 * that could not be planned.
 */
export async function makeOffers(root: string, attempts: Attempt[], say: (line: string) => void): Promise<Offer[]> {
  const findings = attempts.flatMap((attempt) => attempt.findings);
  const sure = await plan(root, attempts, findings, say);
  const isMended = ({ tests }: Change): boolean =>
    tests.some(({ id }) => attempts.some(({ test, outcome }) => test.id === id && outcome === 'passed'));
  const wasTried = (next: LoggedFinding): boolean => next.finding.outcome === 'healed' || hasOtherEffect([next]);
  const asIfPassed = findings.map(
    (next): LoggedFinding =>
      wasTried(next) ? { ...next, attempt: 'passed', finding: { ...next.finding, outcome: 'healed' } } : next,
  );
  const hasMore = findings.some((next) => wasTried(next) && next.attempt !== 'passed');
  const offers: Offer[] = [];
  for (const { change, kind: planned } of [...sure, ...(hasMore ? await plan(root, attempts, asIfPassed) : [])]) {
    const taken = offers.map((offer) => offer.change).filter(({ file }) => file === change.file);
    if (taken.some(({ id }) => id === change.id) || !fitTogether([...taken, change])) continue;
    const own = findings.filter(
      ({ id, test }) => change.findingIds.includes(id) && change.tests.some((mine) => mine.id === test.id),
    );
    const kind =
      own.some(({ finding }) => finding.changesExpectation && finding.outcome === 'healed') && planned === 'locator'
        ? 'expected-value'
        : planned;
    if (kind === 'expected-value' && own.some(({ finding }) => finding.isFault)) continue;
    const isProvable = sure.some((first) => first.change === change) && isMended(change);
    const unproven = whyUnproven(kind, own, isProvable);
    offers.push({
      change,
      kind,
      unproven,
      findings: own.toSorted((a, b) => Number(!a.finding.guess) - Number(!b.finding.guess)),
    });
  }
  return offers;
}

export const hasOtherEffect = (findings: LoggedFinding[]): boolean =>
  findings.some(({ finding }) => finding.proposal?.doubt === 'effect');

function whyUnproven(kind: Offer['kind'], findings: LoggedFinding[], isProvable: boolean): string | undefined {
  const looksMeant = findings.every(({ finding }) => finding.changesExpectation);
  if (kind === 'timeout' || (kind === 'expected-value' && !looksMeant))
    return 'It changes what the test demands, so only you can judge it.';
  if (kind === 'expected-value' && findings.every(({ finding }) => finding.outcome === 'refused'))
    return 'It changes what the test expects. The change looks meant, so --expected tries and writes it.';
  if (hasOtherEffect(findings))
    return 'The app no longer does with it what it did on the green run, so only you can judge it.';
  return isProvable ? undefined : 'Its tests get further with it, and still fail.';
}

async function plan(
  root: string,
  attempts: Attempt[],
  findings: LoggedFinding[],
  say?: (line: string) => void,
): Promise<Pick<Offer, 'change' | 'kind'>[]> {
  const suite = { files: [], folders: [], projects: [], testIdAttributes: [] };
  const groups = groupFindings(findings);
  const { plan: made } = await makePlan({ root, suite, isRepair: true, onCarryFault: () => {} }, groups, attempts);
  for (const line of [...describeBuildOutput(made), describeUnplanned(made, groups)]) if (line) say?.(line);
  const steps = made.suggestions.filter(hasEdits).flatMap((change) => {
    const kind = KINDS[change.kind];
    return kind ? { change, kind } : [];
  });
  return [...made.fixes.map((change) => ({ change, kind: 'locator' as const })), ...steps];
}

/** The same for this edit in any run, also once the lines around it have moved. */
export const keyOfOffer = ({ change: { file, hunk } }: Offer): string => shortId([file, hunk.replace(/^@@.*/gm, '')]);
