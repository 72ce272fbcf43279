import type { FailureClass, RootCause, Screenshot } from '../events/finding.js';

/**
 * The model, as the engine sees it. Everything that it is given is already free of typed values. No method throws:
 * a fault is reported as `degraded`, and the answer is then the one that changes nothing.
 */
export interface Advisor {
  chooseElement(question: ElementQuestion): Promise<ElementAnswer>;
  /** Whether new words mean what the old ones did. */
  compareWordings(wording: Wording): Promise<WordingAnswer>;
  /** The option that is likeliest to be meant. It only orders what `repair` tries, so any model may give it. */
  favourite(question: Subject & Pick<ElementQuestion, 'options'>): Promise<number | undefined>;
  /** Names the class of a failure that the detectors called `unknown`. It never leads to a remedy. */
  triage(step: string, cause: RootCause): Promise<FailureClass | undefined>;
  /** A few sentences on a cause; asked once in a run for each `cause.key`, whichever worker meets it. */
  explain(step: string, cause: RootCause): Promise<string | undefined>;
}

/** The step whose element is sought. */
export interface Subject {
  /** Such as `click`. */
  action: string;
  /** The stale locator, as code. */
  locator: string;
  /** The text of `locator.describe()`. */
  intent?: string;
  /** The element that the green run found, if there is a record. */
  recorded?: ElementOption;
}

export interface ElementQuestion extends Subject {
  /** A short list, best first. The rules have no evidence against any of them. It may be empty. */
  options: ElementOption[];
  /** Elements that are known not to be the target. A model that picks one cannot be trusted on this question. */
  controls: ElementOption[];
  /** The page's HTML, in which every element that may be picked has its `ref` in a `data-heal-ref` attribute. */
  page(): Promise<{ html: string; options: ElementOption[] }>;
  /** The visible page with form fields masked, and each of these elements outlined and marked with its number. */
  picture(marks: { ref: number; number: number }[]): Promise<Screenshot | undefined>;
  /** Reads the page again, and puts a pick through the safety rules. Gives the reason if it is rejected. */
  check(ref: number): Promise<string | undefined>;
}

export interface ElementOption {
  ref: number;
  tag: string;
  role: string;
  /** The accessible name, or the text. */
  name: string;
  /** Those that say what the element is. Never a field's value, nor an address's query. */
  attributes: Record<string, string>;
  /** Such as `labelled "City", under the heading "Billing"`. */
  context: string;
}

export type ElementAnswer = { ref: number; reason: string } | { ref: undefined; reason: string };

export interface Wording {
  before: string;
  now: string;
  /** The heading, dialog or row that the words stood in. It may be empty. */
  context: string;
}

export interface WordingAnswer {
  /** `unsure` also stands for a model that gave no answer, or whose word does not count. */
  meaning: 'same' | 'different' | 'unsure';
  reason: string;
}
