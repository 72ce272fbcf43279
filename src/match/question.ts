import type { Token, Unit } from '../selector/locator.js';
import type { PageFacts } from '../snapshot/facts.js';
import type { Alignment } from './align/alignment.js';
import type { SeenElement } from './element-record.js';

/** What a step does with its element. */
export type Need = 'click' | 'point' | 'fill' | 'keys' | 'select' | 'check' | 'upload' | 'frame' | 'any';

export interface Purpose {
  need: Need;
  /** The element has to be visible. */
  visible: boolean;
  /** The step judges the page: an assertion or a wait. What its locator looks for is then an expected value. */
  asserts: boolean;
  /** The step reads or checks the element's text, which may therefore differ from the recorded one. */
  readsText: boolean;
  /** The step hands the element to the test, which may do more with it than is known. */
  isHandedOver?: boolean;
}

/** What the project's settings mean to the matcher. */
export interface MatchSettings {
  testIdAttributes: readonly string[];
  /** A control with other words is healed to, if it is the same element. */
  healsRewording: boolean;
}

/** Everything that the matcher is asked about. */
export interface Question extends MatchSettings {
  /** The stale selector, within its frame. */
  units: Unit[];
  purpose: Purpose;
  candidates: SeenElement[];
  page: PageFacts;
  /** The record's page laid over this one, if the record has a page. */
  alignment?: Alignment;
  /** The elements that the test's earlier steps found on the green run, and their look-alikes. */
  earlier?: SeenElement[];
  /** The leading units that still find something, and what they find. The answer must lie within it. */
  scope?: { units: number; refs: ReadonlySet<number> };
}

/** The part of the locator after the scope that still works. */
export const staleUnits = ({ units, scope }: Question): Unit[] => units.slice(scope?.units ?? 0);

export const staleTokens = (question: Question): Token[] => staleUnits(question).flatMap(({ tokens }) => tokens);
