import type { Finding, Rename, Suggestion } from '../events/finding.js';
import type { SourceLocation } from '../events/link.js';
import type { Use } from '../events/worker-event.js';

export const PLAN_VERSION = 1;

/** The source changes that a run calls for. It is stored as `fixes.json`. */
export interface FixPlan {
  version: number;
  fixes: Fix[];
  suggestions: SuggestedFix[];
  /** Older plans have none. */
  carried?: CarriedEdit[];
  /** By finding: where a WebDriver client's locator is written. Older plans have none. */
  places?: Record<string, SourceLocation>;
  /** The ids of tests that needed a heal which no fix replaces, so that they fail with healing off anyway. */
  unrepairedTests: string[];
  /** Only if planning ran out of time: the ids of the findings that may have no edit for that reason. */
  unplanned?: string[];
}

export const EMPTY_PLAN: FixPlan = { version: PLAN_VERSION, fixes: [], suggestions: [], unrepairedTests: [] };

/** Edits to one file that are applied together or not at all. */
export interface Change {
  /** The same in every run that calls for the same change. */
  id: string;
  findingIds: string[];
  /** Relative to the Playwright config's folder, with forward slashes. */
  file: string;
  line: number;
  /** The changed lines, as a unified diff with no file header. */
  hunk: string;
  tests: TestRef[];
  edits: Edit[];
  /** The SHA-256 of the file at the time of the run. */
  fileHash: string;
}

export interface Fix extends Change {
  /** `local` is inside one test's body; `shared` is in a page object, helper, hook or constant. */
  scope: 'local' | 'shared';
  /** The places that refer to the changed definition, other than those that were healed. */
  otherUsers: SourceLocation[];
  /** Why the new locator may not last. */
  brittle?: string;
  state: 'confirmed' | 'verified';
}

/**
 * A rename that heals have shown, made in a locator that no test reached. It is never in the patch, and only `verify`
 * writes it. Its findings and tests are those that showed the rename.
 */
export interface CarriedEdit extends Change {
  renames: Rename[];
  /** What a step's locator has to show, to be the edited one. */
  words: string[];
  steps: StepSite[];
  /** The line of the test whose body holds the edit, if one does. */
  testLine?: number | undefined;
  /** The test files that import the edit or one of its steps. */
  testFiles: string[];
  projects: string[];
  state: 'unproven' | 'verified';
}

/** The lines of an action, a read or an assertion. */
export interface StepSite {
  file: string;
  line: number;
  endLine: number;
  /** `needs` fails without an element, and `other` need not. `twin` needs one of the same locator, written elsewhere. */
  role: 'needs' | 'other' | 'twin';
}

/** Advice that is never in the patch. `apply` can take it on request if it has `edits`. */
export interface SuggestedFix extends Omit<Change, EditDetails>, Partial<Pick<Change, EditDetails>> {
  kind: 'locator' | 'proposal' | Suggestion['kind'];
  text: string;
}

type EditDetails = 'edits' | 'hunk' | 'fileHash';

export interface Edit {
  /** In UTF-16 code units, in the file as it was at the time of the run, byte-order mark included. */
  start: number;
  before: string;
  after: string;
}

export interface TestRef {
  id: string;
  title: string;
  /** Relative to the Playwright config's folder, with forward slashes. */
  file: string;
  line: number;
  project: string;
}

export interface PlanInput {
  /** The Playwright config's folder. */
  root: string;
  findings: Occurrence[];
  uses: { use: Use; tests: TestRef[] }[];
  suite: Suite;
  /** It is for `repair`, which adds steps, offers expected texts for review, and carries no rename. */
  isRepair?: boolean;
  /** How long planning may take, if less than usual. */
  mostMs?: number;
  /** Told why no rename could be carried. The rest of the plan stands. */
  onCarryFault(error: unknown): void;
}

/** Where a project's tests are. Paths are relative to the Playwright config's folder. */
export interface Suite {
  /** The test files of the run, whether their tests started or not. */
  files: string[];
  /** Each project's `testDir`. */
  folders: string[];
  /** The names of the projects in the run. */
  projects: string[];
  testIdAttributes: string[];
}

/** A finding with one selector, built and used at one set of source positions. Several may have the same id. */
export interface Occurrence {
  id: string;
  finding: Finding;
  /** Its test passed. Only these are patched. */
  confirmed: boolean;
  tests: TestRef[];
}

/** All that can be written, to one file or to any. */
export function changesOf(plan: FixPlan, file?: string): Change[] {
  const changes = [...plan.fixes, ...plan.suggestions.filter(hasEdits), ...(plan.carried ?? [])];
  return changes.filter((change) => file === undefined || change.file === file);
}

export function hasEdits(suggestion: SuggestedFix): suggestion is SuggestedFix & Change {
  return suggestion.edits !== undefined;
}
