import type { AppEdit } from '../../events/finding.js';
import type { TrendPoint } from '../../memory/read-past.js';
import type { Change, Fix, TestRef } from '../../patch/fix-plan.js';
import type { DetailedFinding } from '../detail-findings.js';
import type { Summary } from '../summary.js';
import type { Verdict } from '../verdicts.js';

export const FAILURES_NAMED = 5; // On the report's first screen. The rest unfold.

/** What index.html carries as JSON, and its script draws. */
export interface ReportData {
  run: Omit<Summary, 'findings'>;
  /** The latest `repair` since the run: when it ended, and what came of it. */
  repair: { at: string; summary: string } | undefined;
  findings: DetailedFinding[];
  cards: Card[];
  /** The tests that still fail. */
  failed: ShownTest[];
  patch: string;
  /** What the patch puts before the edits' paths, unless the log is too old to say. */
  folder: string | undefined;
  /** Oldest first, and this run last. */
  trend: TrendPoint[];
}

/** One thing for a reviewer to decide: an edit, a cause of failures, or a finding that has neither. */
export interface Card {
  /** The same in every run, so that it can be linked to. */
  id: string;
  verdict: Verdict;
  kind: CardKind;
  /** What has happened, if the edit does not say so itself. */
  sentence?: string | undefined;
  edit?: ShownEdit;
  /** Positions in `findings`, since a heal with two edits is on two cards. */
  findings: number[];
  tests: ShownTest[];
  /** The key of its entry in the run's causes. */
  cause?: string;
  /** Where the card is about, if it has no edit and no finding. */
  place?: { file: string; line: number } | undefined;
  /** The cards of the edits that its heals need as well, or of the forgotten heals that took its edit with them. */
  related: string[];
}

export type CardKind =
  | 'flaky'
  | 'refusal'
  | 'undiagnosed'
  | 'proposal'
  | 'warning'
  | 'observed'
  | 'unconfirmed'
  | 'forgotten'
  | 'lost-edit'
  | 'unpatched'
  | 'carried'
  | 'model'
  | 'fix'
  | 'remedy'
  /** Of `repair`: an edit that it wrote or did not write, and a test that it left failing. */
  | 'written'
  | 'unwritten'
  | 'left';

export interface ShownEdit
  extends Pick<Change, 'id' | 'file' | 'line' | 'hunk'>,
    Partial<Pick<Fix, 'scope' | 'otherUsers' | 'brittle'>> {
  isInPatch: boolean;
  /** What a suggested edit is for. */
  text?: string;
  /** For an edit of `repair`: what it does, whether it is proven, and the app's edit behind it. */
  repair?: { does: string; proof: string; appEdit: AppEdit | null };
}

export interface ShownTest extends Omit<TestRef, 'id'> {
  hasFailed: boolean;
}
