import type { TrendPoint } from '../../memory/read-past.js';
import type { Change, Fix, TestRef } from '../../patch/fix-plan.js';
import type { DetailedFinding } from '../detail-findings.js';
import type { Summary } from '../summary.js';

export const FAILURES_NAMED = 5; // On the report's first screen. The rest unfold.

/** What index.html carries as JSON, and its script draws. */
export interface ReportData {
  run: Omit<Summary, 'findings'>;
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

export type Section = 'bugs' | 'review' | 'healed';

/** One thing for a reviewer to decide: an edit, a cause of failures, or a finding that has neither. */
export interface Card {
  /** The same in every run, so that it can be linked to. */
  id: string;
  section: Section;
  kind: CardKind;
  edit?: ShownEdit;
  /** Positions in `findings`, since a heal with two edits is on two cards. */
  findings: number[];
  tests: ShownTest[];
  /** The key of its entry in the run's causes. */
  cause?: string;
  /** For a flaky test: the position of its entry in the run's `flaky`. */
  flake?: number;
  /** The cards of the edits that its heals need as well, or of the forgotten heals that took its edit with them. */
  related: string[];
}

export type CardKind =
  | 'refusal'
  | 'undiagnosed'
  | 'flaky'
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
  | 'remedy';

export interface ShownEdit
  extends Pick<Change, 'id' | 'file' | 'line' | 'hunk'>,
    Partial<Pick<Fix, 'scope' | 'otherUsers' | 'brittle'>> {
  isInPatch: boolean;
  /** What a suggested edit is for. */
  text?: string;
}

export interface ShownTest extends Omit<TestRef, 'id'> {
  hasFailed: boolean;
}
