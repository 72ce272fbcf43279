import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AppEdit, RemedyNote } from '../../events/finding.js';
import type { Change, TestRef } from '../../patch/fix-plan.js';
import { withoutId } from '../../reporter/summarise.js';
import type { Attempt } from './attempt.js';
import { healsOf } from './attempt.js';
import type { Offer } from './offers.js';
import { type Left, whyLeft } from './why-left.js';

type Test = Omit<TestRef, 'id'>;

/** What `repair --json` prints. */
export interface RepairResult {
  version: 1;
  status: 'passed' | 'failed';
  ranOutOfTime: boolean;
  tests: { total: number; mended: number; left: number };
  edits: (ShownEdit & { written: boolean })[];
  /** The tests that still fail. */
  left: (Test & Left)[];
  /** The tests that pass in an ordinary run, but only with a heal that no written edit replaces. */
  needHealing: Test[];
  /** With `--flaky`: the tests that pass, and that failed under the delay for a reason that was not found. */
  notJudged: Test[];
}

/** An edit, with all that a person needs to judge it. */
export interface ShownEdit extends Pick<Change, 'id' | 'file' | 'line' | 'hunk'>, Pick<Offer, 'kind'> {
  /** Why it is not proven; `null` if it is. */
  unproven: string | null;
  /** The element on the green run, and now. */
  before: string | null;
  now: string | null;
  evidence: string[];
  /** The edit of the app's source that explains the change. */
  appEdit: AppEdit | null;
  /** Why no run would have done this by itself: mostly a change that users see. */
  review: string | null;
  /** Relative to the report folder. */
  picture: string | null;
  tests: Test[];
}

/** Also writes their screenshots. */
export function describeOffers(offers: Offer[], reportDir: string): ShownEdit[] {
  const folder = 'repair-pictures';
  rmSync(join(reportDir, folder), { recursive: true, force: true });
  return offers.map(({ change: { id, file, line, hunk, tests }, kind, unproven, findings, race }) => {
    const { comparison, proposal, by, reason = race ?? '' } = findings[0]?.finding ?? {};
    const shot = findings.find(({ finding }) => finding.picture)?.finding.picture;
    const picture = shot ? `${folder}/${id}.${shot.type === 'image/png' ? 'png' : 'jpg'}` : null;
    if (shot && picture) {
      mkdirSync(join(reportDir, folder), { recursive: true });
      writeFileSync(join(reportDir, picture), Buffer.from(shot.base64, 'base64'));
    }
    return {
      ...{ id, file, line, hunk, kind, picture, tests: tests.map(withoutId) },
      unproven: unproven ?? null,
      before: comparison?.recorded ?? null,
      now: comparison?.found ?? null,
      evidence: comparison?.evidence ?? [],
      appEdit: findings.find(({ finding }) => finding.appEdit)?.finding.appEdit ?? null,
      review: proposal
        ? `${proposal.why.replace(/^./, (first) => first.toUpperCase())}. ${proposal.check}`
        : kind === 'locator' && by !== 'model'
          ? null
          : reason,
    };
  });
}

interface Ending {
  edits: ShownEdit[];
  offers: Offer[];
  taken: Offer[];
  flaky: Set<string>;
  attempts: Attempt[];
  passing: Set<string>;
  broken: TestRef[];
  notJudged: string[];
  ranOutOfTime: boolean;
}

export function toResult({
  edits,
  offers,
  taken,
  attempts,
  flaky,
  passing,
  broken,
  notJudged,
  ranOutOfTime,
}: Ending): RepairResult {
  const stale = attempts.filter(
    (attempt) =>
      attempt.outcome !== 'other' &&
      (attempt.outcome !== 'passed' || healsOf(attempt).length > 0 || flaky.has(attempt.test.id)),
  );
  // A flaky test may well pass with only some of its waits.
  const lacking = offers.flatMap((offer) =>
    offer.kind === 'wait' && !taken.includes(offer) ? offer.change.tests : [],
  );
  const open = stale.filter(({ test }) => !passing.has(test.id) || lacking.some(({ id }) => id === test.id));
  const healsByItself = (attempt: Attempt): boolean =>
    attempt.outcome === 'passed' &&
    healsOf(attempt).some(({ id }) => !taken.some(({ change }) => change.findingIds.includes(id))) &&
    healsOf(attempt).every(({ finding }) => !finding.guess && !finding.trail.some(isOnlyTriedByRepair));
  const left = [
    ...open
      .filter((attempt) => !healsByItself(attempt))
      .map((attempt) => ({
        ...withoutId(attempt.test),
        ...whyLeft(attempt, { offers, taken, isFlaky: flaky.has(attempt.test.id), ranOutOfTime }),
      })),
    ...broken.map((test) => ({
      ...withoutId(test),
      verdict: 'unknown' as const,
      reason: 'It passed before, and fails with the edits that you accepted.',
    })),
  ];
  return {
    version: 1,
    status: left.length > 0 || (ranOutOfTime && attempts.length === 0) ? 'failed' : 'passed',
    ranOutOfTime,
    tests: { total: attempts.length, mended: stale.length - open.length, left: left.length },
    edits: edits.map((edit) => {
      const written = taken.find(({ change }) => change.id === edit.id);
      const mended = written && !written.unproven && written.change.tests.filter(({ id }) => passing.has(id));
      return { ...edit, tests: mended ? mended.map(withoutId) : edit.tests, written: written !== undefined };
    }),
    left,
    needHealing: open.filter(healsByItself).map(({ test }) => withoutId(test)),
    notJudged: attempts.flatMap(({ test }) => (notJudged.includes(test.id) ? withoutId(test) : [])),
  };
}

const isOnlyTriedByRepair = ({ remedy, result }: RemedyNote): boolean =>
  result === 'worked' && ['pick-option', 'hover'].includes(remedy);
