import type { Doubt, ReasonKey } from '../reasons/reason.js';
import type { Link, SourceLocation } from './link.js';
import type { RecordEntry, RememberedHeal } from './memory-entry.js';

/**
 * What one step of one test gave rise to. In every text here, `‹1›`, `‹2›`, … stand for the values that the test
 * typed, which never leave the worker.
 */
export interface Finding extends Diagnosis {
  /** The method or matcher, such as `click`, `goto` or `to.have.text`. */
  action: string;
  /** Playwright's own form of the locator; empty for a step that has none. */
  selector: string;
  /** The locator as code, such as `getByRole('button', { name: 'Save' })`. */
  locator: string;
  /** The shape of the page's address: no origin, query or ids. */
  page: string;
  /** The user's frames at the step, innermost first. */
  stack: SourceLocation[];
  /** The calls that built the locator, first to last. */
  chain: Link[];
}

/** What the engine concluded about a step. */
export interface Diagnosis {
  class: FailureClass;
  outcome: 'healed' | 'proposed' | 'refused' | 'warning';
  by: 'rules' | 'memory' | 'model';
  /** What was done, or the cause and why it was not healed. The annotation reads `<class>: <reason>`. */
  reason: string;
  /** On a refusal: the parts of `reason`. Older logs have none. */
  explanation?: Explanation;
  /** On a refusal whose test has left its baseline. */
  effects?: EffectChange | undefined;
  /** On a refusal or a warning: the reason for programs. Older logs have none. */
  reasonKey?: ReasonKey;
  /** From 0 to 1. */
  confidence: number;
  /** The locator that finds the element now. On a refusal it is only a suggestion, and is never patched. */
  replacement?: Replacement;
  /** On a refusal: the replacement is probably right, and a person should decide. */
  proposal?: Review;
  /** In a run of `repair`: the heal is this guess, and `proposal` says why it is no more. */
  guess?: string;
  /** In a run of `repair`: it changes what the test expects, as `--expected` may. */
  changesExpectation?: boolean | undefined;
  appEdit?: AppEdit | undefined;
  /** On a refusal: the app shows a fault, and has not merely changed. */
  isFault?: boolean;
  /** On a refusal: it replaces the heal of its step, whose test then left its baseline. */
  takesBack?: true;
  /** On a heal whose test kept to its baseline: what was the same, and what was not checked. */
  effect?: string | undefined;
  /** A source edit that would make the remedy needless, to be applied only on request. */
  suggestion?: Suggestion;
  /** On a heal: what the page shows to have been renamed throughout. Older logs have none. */
  renames?: Rename[];
  comparison?: Comparison;
  /** Every remedy that was tried or skipped for this step, in order. */
  trail: RemedyNote[];
  /** Set on every step that stays failed. */
  cause?: RootCause;
  /** The element now, outlined, with what is entered in form fields masked. */
  picture?: Screenshot;
  /** Only with the option `savePages`: the sanitised page, and the record as JSON. */
  savedCase?: { html: string; record?: string };
  /** To be kept in the memory if the test passes. */
  remember?: RememberedHeal;
  /** On a warning: the record that `accept` would put in place of the old one. That of a revoked heal is put there at once. */
  pending?: RecordEntry;
}

export interface Explanation {
  /** One sentence on what has changed in the app. */
  change: string;
  evidence: string[];
  /** What to do about it. */
  advice: string;
}

/** What the app did after one action, on the green run and now. */
export interface EffectChange {
  /** Such as `the click on "Save"`. */
  step: string;
  before: string[];
  now: string[];
}

/** What a person needs to judge a proposal. */
export interface Review {
  /** The element, in one line. */
  candidate: string;
  doubt: Doubt['doubt'];
  why: string;
  check: string;
}

export interface Replacement {
  /** The selector that the run used, or would have used. */
  selector: string;
  locator: string;
  /**
   * Selectors that each found exactly the matched elements on the page, best first: small edits of the stale
   * selector, then new ones. The first is `selector`.
   */
  alternatives: Alternative[];
}

export interface Alternative {
  selector: string;
  /** Why it may not last, when it rests on a position, a generated name or a text that depends on state. */
  brittle?: string;
}

/** A token that left the whole page, and the one that its elements carry now. Both are whole and unescaped. */
export interface Rename {
  /** For `attribute`, the tokens are the attribute's names. */
  of: 'class' | 'id' | 'test-id' | 'attribute';
  from: string;
  to: string;
}

export type Suggestion =
  | { kind: 'overlay-handler' /** The control that dismisses the overlay. */; selector: string }
  /** Steps to write beside this one. With none in its place, it is removed. */
  | { kind: 'steps'; place: 'before' | 'after' | 'instead'; steps: NewStep[] }
  /** `selectOption` becomes a click on its element, and one on the option. `name` is given if the test has it only by its value. */
  | { kind: 'listbox'; name?: string | undefined }
  /** A part of the address that a `goto` opens. */
  | { kind: 'route'; from: string; to: string }
  | { kind: 'timeout' /** The timeout that would have sufficed. */; ms: number }
  /** The test expects a text, an address or a request by a name that holds `from`. */
  | { kind: 'expected-text'; from: string; to: string };

export type NewStep =
  | { gesture: 'click' | 'hover' | 'choose-first' | 'escape-from'; selector: string }
  /** A click on the choice that the replaced step selected. */
  | { gesture: 'choose'; selector: string }
  | { gesture: 'escape' | 'accept-dialog' }
  /** `text` is made up, or is what the page asks to have typed. */
  | { gesture: 'fill'; selector: string; text: string; isMadeUp: boolean }
  /** It takes one part of the date that the replaced step entered: 0 is the year, 1 the month and 2 the day. */
  | { gesture: 'fill-part'; selector: string; part: number };

/** One line of the app's source, before and after the edit that explains a change. */
export interface AppEdit {
  /** Relative to the repository's root. */
  file: string;
  line: number;
  removed: string;
  added: string;
  /** Its short hash and subject, or that it is not committed. */
  commit?: string | undefined;
}

/** The elements behind a decision, as a user would name them. */
export interface Comparison {
  recorded?: string;
  /** Only with `pictures: 'always'`. */
  recordedPicture?: Screenshot;
  found?: string;
  /** The same two with their tags, ids and classes. Older logs have this form in `recorded` and `found`. */
  markup?: { recorded?: string | undefined; found?: string | undefined };
  /** Older logs have no sketches. */
  recordedSketch?: Sketch;
  foundSketch?: Sketch;
  evidence: string[];
  runnerUp?: { element: string; score: number; rejected: string };
}

export interface RemedyNote {
  class: FailureClass;
  /** Such as `relocate`, `wait`, `dismiss`, `scroll`, `unfold`, `hover`, `enter-again`. */
  remedy: string;
  kind: 'automatic' | 'suggested' | 'diagnostic';
  result: 'worked' | 'failed' | 'skipped';
  why: string;
}

export interface RootCause {
  /** Failures with the same key have one cause, and are shown together. */
  key: string;
  summary: string;
  evidence: string[];
  /** The ids, classes and texts that the locator asks for and the page has lost, to look up in git. */
  staleTokens: string[];
  /** The commit at which the locator was last recorded. */
  lastGreenCommit?: string;
  /** A few sentences by the model, to be shown as the model's. */
  modelNote?: string;
}

export interface Screenshot {
  type: 'image/jpeg' | 'image/png';
  base64: string;
  /** The outlined element and what is around it, at full size. Older logs have none. */
  closeUp?: Screenshot;
  /** Some of it is painted over. */
  isMasked?: boolean;
}

/** An element between its neighbours, in words, from which the report draws it where it has no screenshot. */
export interface Sketch {
  kind: string;
  /** What it says. For a field, its placeholder. */
  text: string;
  heading: string;
  before: string;
  after: string;
}

export const FAILURE_CLASSES = [
  'locator-drift',
  'timing',
  'overlay',
  'viewport',
  'form-state',
  'assertion-drift',
  'unknown',
] as const;

export type FailureClass = (typeof FAILURE_CLASSES)[number];
