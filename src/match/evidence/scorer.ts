import type { Item } from '../../dom/facts.js';
import { CREDIT, INCIDENTAL, ONE_SIDED, THRESHOLDS, type Trait, WEIGHT_OF, WEIGHTS } from '../thresholds.js';
import { overlap, squash } from '../vocabulary/words.js';
import type { SeenElement } from './element-record.js';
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

const TRAITS = Object.keys(WEIGHTS) as Trait[];

/** Compares elements. A word of markup counts for more the rarer it is on the page. */
export class Scorer {
  private readonly uses = new Map<string, number>();

  /** With `blind`, what the elements say is left out of the comparison. */
  constructor(
    candidates: readonly SeenElement[],
    readonly blind = false,
  ) {
    for (const candidate of candidates) {
      for (const word of markupWords(candidate)) this.uses.set(word, (this.uses.get(word) ?? 0) + 1);
    }
  }

  /** A word that is nowhere on the page was renamed away, and so says little about any one candidate. */
  readonly weigh = (word: string): number => {
    const uses = this.uses.get(word);
    return uses === undefined ? WEIGHT_OF.lostWord : 1 / Math.log2(1 + uses);
  };

  compare(recorded: SeenElement, candidate: SeenElement): Likeness {
    const traits: Likeness['traits'] = {};
    const sums = { all: 0, allWeight: 0, identity: 0, identityWeight: 0 };
    const agreements = this.agreements(recorded, candidate);
    for (const trait of TRAITS) {
      const agreement = agreements[trait];
      if (agreement === undefined || (this.blind && trait === 'name')) continue;
      const weight = WEIGHTS[trait] * (agreement === null ? ONE_SIDED : 1);
      if (agreement !== null) traits[trait] = agreement;
      sums.all += weight * (agreement ?? 0);
      sums.allWeight += weight;
      if (INCIDENTAL.includes(trait)) continue;
      sums.identity += weight * (agreement ?? 0);
      sums.identityWeight += weight;
    }
    return { score: sums.all / sums.allWeight, identity: sums.identity / sums.identityWeight, traits };
  }

  private agreements(a: SeenElement, b: SeenElement): Record<Trait, Agreement> {
    const [one, other] = [traitsOf(a), traitsOf(b)];
    const words = (x: string[], y: string[]): Agreement => both(x.length, y.length, () => overlap(x, y, this.weigh));
    const equal = (x: string, y: string): Agreement => both(x, y, () => Number(x === y));
    const [optionsA, optionsB] = [a.options ?? [], b.options ?? []];
    const namesAgree = (): number => Math.max(...one.names.flatMap((x) => other.names.map((y) => alike(x, y))));
    const distance = Math.hypot(a.box[0] - b.box[0], a.box[1] - b.box[1]);
    const ratio = (x: number, y: number): number => (Math.min(x, y) + 1) / (Math.max(x, y) + 1);
    return {
      // An element with a name is hardly one without, so this trait is never one-sided for the recorded one.
      name:
        one.names.length > 0 && other.names.length === 0 ? 0 : both(one.names.length, other.names.length, namesAgree),
      label: phrases(one.label, other.label),
      options: both(optionsA.length, optionsB.length, () => overlap(optionsA, optionsB)),
      icon: words(one.icon, other.icon),
      testId: phrases(one.testId, other.testId),
      fieldName: phrases(one.fieldName, other.fieldName),
      href: phrases(one.href, other.href),
      id: phrases(one.id, other.id),
      attributes: both(one.attributes.length, other.attributes.length, () => shareOf(one.attributes, other.attributes)),
      classes: words(one.classes, other.classes),
      role: a.role === b.role && a.kind === b.kind ? 1 : a.kind === b.kind ? CREDIT.sameKind : 0,
      tag: Number(a.tag === b.tag),
      item: sameItem(a.context.item, b.context.item),
      heading: phrases(one.heading, other.heading),
      dialog: both(a.context.dialog, b.context.dialog, () =>
        a.context.dialog === b.context.dialog ? 1 : CREDIT.otherDialog,
      ),
      landmark: equal(a.context.landmark, b.context.landmark),
      ancestors: words(one.ancestors, other.ancestors),
      visible: a.visible === b.visible ? undefined : 0,
      neighbours: ((phrases(one.before, other.before) ?? 0) + (phrases(one.after, other.after) ?? 0)) / 2,
      position: a.visible && b.visible ? Math.exp(-distance / THRESHOLDS.distance) : undefined,
      size: ratio(a.box[2], b.box[2]) * ratio(a.box[3], b.box[3]),
      focus: a.focused ? Number(b.focused) : undefined,
    };
  }
}

function both(a: unknown, b: unknown, agree: () => number): Agreement {
  if (a && b) return agree();
  return a || b ? null : undefined;
}

/** Only the very same text is a full match: shared words leave room for another meaning. */
const alike = (a: Phrase, b: Phrase): number => (a.key === b.key ? 1 : CREDIT.sharedWords * overlap(a.words, b.words));

const phrases = (a: Phrase, b: Phrase): Agreement => both(a.key, b.key, () => alike(a, b));

/** Attributes that a release adds say less than those that it keeps or loses. */
function shareOf(recorded: string[], found: string[]): number {
  const kept = recorded.filter((pair) => found.includes(pair)).length;
  return kept / (recorded.length + WEIGHT_OF.addedAttribute * (found.length - kept));
}

function sameItem(a: Item | undefined, b: Item | undefined): Agreement {
  if (!a?.row || a.keys.length === 0) return undefined;
  const texts = b?.texts.map(squash) ?? [];
  return b ? a.keys.filter((key) => texts.includes(squash(key))).length / a.keys.length : null;
}
