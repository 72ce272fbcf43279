import type { Item } from '../../snapshot/facts.js';
import type { SeenElement } from '../element-record.js';
import { overlap, squash } from '../text/words.js';
import { CREDIT, INCIDENTAL, ONE_SIDED, THRESHOLDS, type Trait, WEIGHT_OF, WEIGHTS } from '../thresholds.js';
import { markupWords, type Phrase, traitsOf } from './traits.js';

export interface Likeness {
  /** From 0 to 1, over all traits. */
  score: number;
  /** The same without the incidental traits: only this may tell two candidates apart. */
  identity: number;
  /** From 0 to 1 for each trait that both have. */
  traits: Partial<Record<Trait, number>>;
}

/** `undefined` when neither has the trait, `null` when only one has it. */
type Agreement = number | null | undefined;

const TRAITS = (Object.keys(WEIGHTS) as Trait[]).map((trait) => ({
  trait,
  full: WEIGHTS[trait],
  isIncidental: INCIDENTAL.includes(trait),
}));

/** Compares elements. A word of markup counts for more the rarer it is on the page. */
export class Scorer {
  private readonly weights = new Map<string, number>();

  /** With `blind`, what the elements say is left out of the comparison. */
  constructor(
    candidates: readonly SeenElement[],
    readonly blind = false,
  ) {
    const uses = new Map<string, number>();
    for (const candidate of candidates) {
      for (const word of markupWords(candidate)) uses.set(word, (uses.get(word) ?? 0) + 1);
    }
    for (const [word, count] of uses) this.weights.set(word, 1 / Math.log2(1 + count));
  }

  /** A word that is nowhere on the page was renamed away, and so says little about any one candidate. */
  readonly weigh = (word: string): number => this.weights.get(word) ?? WEIGHT_OF.lostWord;

  compare(recorded: SeenElement, candidate: SeenElement): Likeness {
    const traits: Likeness['traits'] = {};
    const sums = { all: 0, allWeight: 0, identity: 0, identityWeight: 0 };
    const agreements = this.agreements(recorded, candidate);
    for (const { trait, full, isIncidental } of TRAITS) {
      const agreement = agreements[trait];
      if (agreement === undefined || (this.blind && trait === 'name')) continue;
      const weight = full * (agreement === null ? ONE_SIDED : 1);
      if (agreement !== null) traits[trait] = agreement;
      sums.all += weight * (agreement ?? 0);
      sums.allWeight += weight;
      if (isIncidental) continue;
      sums.identity += weight * (agreement ?? 0);
      sums.identityWeight += weight;
    }
    return { score: sums.all / sums.allWeight, identity: sums.identity / sums.identityWeight, traits };
  }

  private agreements(a: SeenElement, b: SeenElement): Record<Trait, Agreement> {
    const one = traitsOf(a);
    const other = traitsOf(b);
    const distance = Math.hypot(a.box[0] - b.box[0], a.box[1] - b.box[1]);
    return {
      name: names(one.names, other.names),
      label: phrases(one.label, other.label),
      options: words(a.options ?? [], b.options ?? []),
      icon: words(one.icon, other.icon, this.weigh),
      testId: phrases(one.testId, other.testId),
      fieldName: phrases(one.fieldName, other.fieldName),
      href: phrases(one.href, other.href),
      id: phrases(one.id, other.id),
      attributes: shareOf(one.attributes, other.attributes),
      classes: words(one.classes, other.classes, this.weigh),
      role: a.role === b.role && a.kind === b.kind ? 1 : a.kind === b.kind ? CREDIT.sameKind : 0,
      tag: Number(a.tag === b.tag),
      item: sameItem(a.context.item, b.context.item),
      heading: phrases(one.heading, other.heading),
      dialog: equal(a.context.dialog, b.context.dialog, CREDIT.otherDialog),
      landmark: equal(a.context.landmark, b.context.landmark, 0),
      ancestors: words(one.ancestors, other.ancestors, this.weigh),
      visible: a.visible === b.visible ? undefined : 0,
      neighbours: ((phrases(one.before, other.before) ?? 0) + (phrases(one.after, other.after) ?? 0)) / 2,
      position: a.visible && b.visible ? Math.exp(-distance / THRESHOLDS.distance) : undefined,
      size: ratio(a.box[2], b.box[2]) * ratio(a.box[3], b.box[3]),
      focus: a.focused ? Number(b.focused) : undefined,
    };
  }
}

/** For a trait that not both have. */
const lacking = (a: unknown, b: unknown): Agreement => (a || b ? null : undefined);

const equal = (a: string, b: string, otherwise: number): Agreement =>
  a && b ? (a === b ? 1 : otherwise) : lacking(a, b);

const words = (a: readonly string[], b: readonly string[], weigh?: Scorer['weigh']): Agreement =>
  a.length > 0 && b.length > 0 ? overlap(a, b, weigh) : lacking(a.length, b.length);

const ratio = (a: number, b: number): number => (Math.min(a, b) + 1) / (Math.max(a, b) + 1);

/** An element with a name is hardly one without, so this trait is never one-sided for the recorded one. */
function names(recorded: Phrase[], found: Phrase[]): Agreement {
  if (recorded.length === 0) return lacking(false, found.length);
  let best = 0;
  for (const one of recorded) for (const other of found) best = Math.max(best, alike(one, other));
  return best;
}

/** Only the very same text is a full match: shared words leave room for another meaning. */
const alike = (a: Phrase, b: Phrase): number => (a.key === b.key ? 1 : CREDIT.sharedWords * overlap(a.words, b.words));

const phrases = (a: Phrase, b: Phrase): Agreement => (a.key && b.key ? alike(a, b) : lacking(a.key, b.key));

/** Attributes that a release adds say less than those that it keeps or loses. */
function shareOf(recorded: string[], found: string[]): Agreement {
  if (recorded.length === 0 || found.length === 0) return lacking(recorded.length, found.length);
  const kept = recorded.filter((pair) => found.includes(pair)).length;
  return kept / (recorded.length + WEIGHT_OF.addedAttribute * (found.length - kept));
}

function sameItem(a: Item | undefined, b: Item | undefined): Agreement {
  if (!a?.row || a.keys.length === 0) return undefined;
  const texts = b?.texts.map(squash) ?? [];
  return b ? a.keys.filter((key) => texts.includes(squash(key))).length / a.keys.length : null;
}
