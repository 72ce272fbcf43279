import type { Query, TextArgument, Token, Unit } from '../../selector/locator.js';
import { argumentOf, textSatisfies, textsOf } from '../../selector/locator.js';
import type { SeenElement } from '../element-record.js';
import { hasWords } from '../evidence/pairing.js';
import { Scorer } from '../evidence/scorer.js';
import { markupWords } from '../evidence/traits.js';
import { tokenHolds, unitHolds } from '../holds.js';
import type { Purpose, Question } from '../question.js';
import { areAlternatives, changesNumber, conflictBetween } from '../text/meaning.js';
import { meansTheSame } from '../text/means-the-same.js';
import {
  BOX_WORDS,
  conceptOf,
  lastingWords,
  numbersOf,
  overlap,
  sameText,
  stateOf,
  without,
  wordsOf,
} from '../text/words.js';
import { LONGEST_PREFIX, NEARNESS } from '../thresholds.js';
import { STAND_IN } from '../vetoes/other-variant.js';

/** From 0 to 1, or `undefined` if the element lacks what the unit cannot do without. */
type Fit = number | undefined;

type Named = Extract<Token, { type: 'tag' | 'class' | 'id' | 'attribute' }>;

/** Says how near an element comes to one unit of a stale locator, by the words of the two alone. */
export class UnitFit {
  private readonly weigh: Scorer['weigh'];
  private readonly inUse = new Map<Token | Unit, boolean>();

  constructor(private readonly question: Question) {
    this.weigh = new Scorer(question.candidates).weigh;
  }

  of(unit: Unit, element: SeenElement): Fit {
    const { query, tokens } = unit;
    if (query?.by === 'testid') return unitHolds(unit, element) ? 1 : this.ofName(query.text.value, element, false);
    if (query) return this.ofQuery(query, element);
    const texts = textsOf(unit);
    if (!texts.every((text) => shows(element, text))) return undefined;
    const named = tokens.filter((token): token is Named => /^(tag|class|id|attribute)$/.test(token.type));
    const parts = named.map((token) => ({
      weight: token.type === 'tag' ? NEARNESS.tag : 1,
      fit: this.ofToken(token, element, texts.length > 0),
    }));
    // A text that the element has as its own says more than one that lies deep in it.
    const ofTexts = texts.map(({ value }) => ({ weight: 1, fit: overlap(wordsOf(value), wordsOf(element.text)) }));
    const isBare = texts.length === 0 && named.every(({ type }) => type === 'tag');
    return isBare ? (unitHolds(unit, element) ? 1 : undefined) : meanOf([...parts, ...ofTexts]);
  }

  private ofToken(token: Named, element: SeenElement, hasText: boolean): Fit {
    if (tokenHolds(token, element)) return 1;
    if (token.type === 'tag') return 0;
    if (element.lineage.slice(0, 2).some((step) => tokenHolds(token, step))) return NEARNESS.around;
    // An id or a value that another element has says which element is meant.
    if (token.type !== 'class' && this.isInUse(token, (other) => tokenHolds(token, other))) return undefined;
    if (token.type === 'attribute' && /^(title|alt|aria-label|placeholder)$/.test(token.name))
      return this.ofQuery({ by: 'text', text: { value: token.value, match: 'loose' } }, element);
    return this.ofName(token.type === 'attribute' ? token.value || token.name : token.value, element, hasText);
  }

  /** Whether some element of the page still is just what a unit asks for. */
  isIntact(unit: Unit): boolean {
    return this.isInUse(unit, (other) => unitHolds(unit, other));
  }

  private isInUse(asked: Token | Unit, holds: (element: SeenElement) => boolean): boolean {
    const known = this.inUse.get(asked) ?? this.question.candidates.some(holds);
    this.inUse.set(asked, known);
    return known;
  }

  private ofName(name: string, element: SeenElement, hasText: boolean): Fit {
    const names = namesOf(element);
    if (names.includes(name)) return NEARNESS.moved;
    // A number that stands alone says which item it is.
    if (!name.split(/\W|_/).every((piece) => !/^\d+$/.test(piece) || names.flatMap(wordsOf).includes(piece)))
      return undefined;
    const asked = wordsIn(name);
    const own = names.map(wordsIn);
    const around = element.lineage.slice(0, 2).flatMap(markupWords);
    const creditFor = (word: string): number =>
      overlap([word], own.flat()) > 0 ? 1 : overlap([word], around) > 0 ? NEARNESS.around : 0;
    // The last word that is not for a part says which element it is: `last` in `pager-last-button`.
    const key = withoutPrefix(asked).findLast((word) => !BOX_WORDS.has(word) && !/\d/.test(word));
    const telling = [key, ...asked.filter((word) => /\d/.test(word))];
    if (!hasText && telling.some((word) => word !== undefined && creditFor(word) === 0)) return undefined;
    if (!hasText && !withoutPrefix(asked).some((word) => creditFor(word) === 1)) return undefined;
    if (isAnotherVariant(asked, markupWords(element), this.question.purpose)) return undefined;
    const covered =
      meanOf(
        asked.map((word) => ({ weight: word === key && !hasText ? 1 : this.weigh(word), fit: creditFor(word) })),
      ) ?? 0;
    const closest = Math.max(0, ...own.map((words) => overlap(asked, words)));
    return NEARNESS.inWords * (NEARNESS.covered * covered + (1 - NEARNESS.covered) * closest);
  }

  private ofQuery(query: Exclude<Query, { by: 'testid' }>, element: SeenElement): Fit {
    if (query.by === 'has-not-text') return textSatisfies(element.text, query.text) ? undefined : 1;
    if (query.by === 'has-text') return shows(element, query.text) ? 1 : undefined;
    const asked = argumentOf(query);
    if (!asked) return query.by === 'role' && element.role === query.role ? 1 : undefined;
    const { name, text, label, attrs, kind, host } = element;
    const isRole = query.by === 'role';
    if (isRole && (host > 0 || (kind === 'content' && element.role !== query.role && !element.clickable)))
      return undefined;
    const shown = [name, attrs.placeholder, attrs.title, kind === 'content' ? '' : label];
    const fits = [...shown, isRole || query.by === 'text' || kind === 'control' ? text : ''].map((words) =>
      words ? ofWording(asked, words, kind === 'frame') : 0,
    );
    const fit = Math.max(...fits);
    const ofRole = isRole ? [{ weight: NEARNESS.tag, fit: Number(element.role === query.role) }] : [];
    return fit > 0 ? meanOf([{ weight: 1, fit }, ...ofRole]) : undefined;
  }
}

/** `shipping` for `billing`; or where a step judges the page, a state that is lost or a stand-in for the element. */
function isAnotherVariant(asked: string[], own: string[], { asserts, readsText }: Purpose): boolean {
  const [lost, gained] = [without(asked, own), without(own, asked)];
  if (lost.some((word) => gained.some((other) => areAlternatives(word, other)))) return true;
  return (
    asserts && (lost.some(stateOf) || gained.some((word) => STAND_IN.test(word) && (!readsText || word !== 'error')))
  );
}

/** Words may have been added, or dropped from the end. One that was swapped may name the next item, as "Lille" does for "Lyon". */
function ofWording(asked: TextArgument, shown: string, mayLoseNumbers: boolean): number {
  if (asked.match === 'pattern') return Number(textSatisfies(shown, asked));
  if (sameText(asked.value, shown) || meansTheSame(asked.value, shown)) return 1;
  const [was, is] = [wordsOf(asked.value), wordsOf(shown)];
  const isCutShort = without(is, was.slice(0, is.length)).length === 0;
  const isSwapped = without(was, is).length > 0 && !isCutShort;
  const hasOtherNumber = changesNumber(asked.value, shown) && !(mayLoseNumbers && numbersOf(shown) === '');
  return isSwapped || hasOtherNumber || conflictBetween(asked.value, shown) ? 0 : overlap(was, is);
}

const shows = ({ text, name }: SeenElement, asked: TextArgument): boolean =>
  [text, name].some((own) => textSatisfies(own, asked) || sameText(own, asked.value));

/** A library's prefix is on everything. */
export const withoutPrefix = (words: string[]): string[] =>
  words.length > 1 && (words[0]?.length ?? 0) <= LONGEST_PREFIX ? words.slice(1) : words;

const wordsIn = (name: string): string[] => lastingWords(name).map(conceptOf);

const namesOf = ({ attrs, classes, name, text, kind }: SeenElement): string[] =>
  [...classes, ...Object.values(attrs), name, kind === 'control' || !hasWords(text) ? text : ''].filter(Boolean);

export function meanOf(parts: { weight: number; fit: Fit }[]): Fit {
  if (parts.some(({ fit }) => fit === undefined)) return undefined;
  const sum = (of: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((total, part) => total + of(part), 0);
  return parts.length === 0 ? undefined : sum(({ weight, fit = 0 }) => weight * fit) / sum(({ weight }) => weight);
}
