import { subjectOf, type TextArgument, type Token, textsOf, type Unit } from '../selector/locator.js';
import type { PageFacts } from '../snapshot/facts.js';
import type { Alignment } from './align/alignment.js';
import type { SeenElement } from './element-record.js';

/** What a step does with its element. */
export type Need = 'click' | 'point' | 'fill' | 'keys' | 'select' | 'check' | 'upload' | 'frame' | 'any';

export interface Purpose {
  need: Need;
  /** The element has to be visible. */
  visible: boolean;
  /** The step judges the page: an assertion or a wait. A state that its locator asks for is then an expected value. */
  asserts: boolean;
  /** The step reads or checks the element's text, which may therefore differ from the recorded one. */
  readsText: boolean;
  /** An assertion may check only that the element is there, or a state of it such as its value, rather than its text. */
  checks?: 'presence' | 'state' | undefined;
  /** The step hands the element to the test, which may do more with it than is known. */
  isHandedOver?: boolean;
}

/** The step is an assertion that would pass whatever its element said, so the locator's hooks carry the check. */
export const ignoresText = ({ asserts, readsText, checks }: Purpose): boolean =>
  asserts && (!readsText || checks === 'presence');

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
  /** The step takes all the matches. */
  isList: boolean;
  /** What the locator finds now, in order, if it finds anything. `isAmbiguous`: the step has failed on a second match. */
  found?: { refs: number[]; isAmbiguous: boolean };
  /** For the recorded words of this test's earlier heals, the words that those steps found. */
  rewordings?: ReadonlyMap<string, string>;
  /** For a link: the main heading of the page that it led to on the green run. */
  ledTo?: string | undefined;
  /** The record's page laid over this one, if the record has a page. */
  alignment?: Alignment;
  /** The elements that the test's earlier steps found on the green run, and their look-alikes. */
  earlier?: SeenElement[];
  /** The leading units that still find something, and what they find. The answer must lie within it. */
  scope?: { units: number; refs: ReadonlySet<number> };
}

/** The units that find the element itself, and filter it. */
export const ownUnits = ({ units }: Question): Unit[] => units.slice(subjectOf(units));

/** The texts that the locator asks of the element itself, also in an attribute such as `[title="Edit"]`. */
export const textsAsked = (question: Question): TextArgument[] =>
  ownUnits(question).flatMap((unit) => [
    ...textsOf(unit),
    ...unit.tokens.flatMap((token): TextArgument[] =>
      token.type === 'attribute' && token.value && /^(title|alt|placeholder|aria-label)$/.test(token.name)
        ? [{ value: token.value, match: token.operator === '=' ? 'exact' : 'loose' }]
        : [],
    ),
  ]);

/** The units that name what is around the element, and no longer find it. */
export const staleScopes = ({ units, scope }: Question): Unit[] => units.slice(scope?.units ?? 0, subjectOf(units));

export function isInScope({ lineage, ref }: SeenElement, { scope }: Question): boolean {
  return !scope || scope.refs.has(ref) || lineage.some((step) => scope.refs.has(step.ref));
}

/** The part of the locator after the scope that still works. */
export const staleUnits = ({ units, scope }: Question): Unit[] => units.slice(scope?.units ?? 0);

export const staleTokens = (question: Question): Token[] => staleUnits(question).flatMap(({ tokens }) => tokens);
