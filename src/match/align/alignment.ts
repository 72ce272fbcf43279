import { withoutCodes } from '../../portable/codes.js';
import { digestOfWords } from '../../portable/text.js';
import { USUAL_TEST_ID } from '../../portable/tokens.js';
import type { Markup, Skeleton, WholePage } from '../../snapshot/facts.js';
import { isStable } from '../text/words.js';
import { type LearntRename, learnRenames } from './learn-renames.js';
import type { Side } from './neighbours.js';
import { Neighbours } from './neighbours.js';
import { pairByPins, pairByPlace } from './pair-parts.js';
import { contains, type Part, type Parts, partsOf } from './parts.js';
import { findPins, occurrencesIn, type Pin } from './pins.js';

const ROUNDS = 3; // Each pairs what is unique within the containers of the last: the page, a table, a row.
const RENAMES_OF_A_RELEASE = 3; // So many at once are no slip of the app.

/** What the alignment says of a recorded element and one on the page now. */
export type Standing =
  /** The second is what the first has become: it holds what the first held, or else stands where it stood. */
  | 'same-content'
  | 'same-place'
  /** It is what another element of the green run has become. */
  | 'another'
  | 'unknown';

type Placed = Markup & { lineage: Markup[] };

/** The elements of a record, and the index of each in the skeleton of its page. */
export interface RecordedPage {
  targets: Placed[];
  rivals: Placed[];
  nodes: number[];
  skeleton(): Skeleton | undefined;
}

/** The page of a green run, laid over the page as it is now. Parts of either may have no counterpart. */
export class Alignment {
  readonly renames: ReadonlyMap<string, LearntRename>;
  private readonly settled: Map<Part, Part>;
  private readonly placed: Map<Part, Part>;
  private readonly origins: Map<Part, Part>;
  private readonly beside: Neighbours;
  private readonly parts: Record<Side, Part[]>;
  private readonly words: Record<Side, Set<string>>;
  /** Elements such as the cross on a chip, which are in a part but hold none of its words. */
  private readonly bare = new Set<number>();
  private readonly oldParts = new Map<Markup, Part>();
  private readonly newParts = new Map<number, Part>();

  /** Gives `undefined` for a record with no skeleton. */
  static of(record: RecordedPage, page: WholePage): Alignment | undefined {
    const skeleton = record.skeleton();
    return skeleton && new Alignment(record, partsOf(skeleton), page);
  }

  private constructor(record: RecordedPage, old: Parts, page: WholePage) {
    const now = partsOf(page.skeleton);
    const occurrences = occurrencesIn(old, now);
    let pins: Pin[] = [];
    let settled = new Map<Part, Part>();
    for (let round = 0; round < ROUNDS; round++) {
      pins = findPins(occurrences, settled);
      settled = pairByPins(pins);
    }
    const oldRoot = old.all[0] as Part;
    const newRoot = now.all[0] as Part;
    if (!settled.has(oldRoot) && ![...settled.values()].includes(newRoot)) settled.set(oldRoot, newRoot);
    this.settled = settled;
    this.placed = pairByPlace(old.all, settled);
    this.origins = new Map(Array.from(settled, ([was, is]) => [is, was]));
    page.refs.forEach((ref, node) => {
      const part = now.ofNode[node] as Part;
      this.newParts.set(ref, part);
      if (isBelowItsWords(part, node)) this.bare.add(ref);
    });
    for (const [at, target] of [...record.targets, ...record.rivals].entries()) {
      let node = record.nodes[at] ?? -1;
      for (const step of [target, ...target.lineage]) {
        if (node >= 0) this.oldParts.set(step, old.ofNode[node] as Part);
        node = old.parents[node] ?? -1;
      }
    }
    this.parts = { old: old.all, now: now.all };
    this.beside = new Neighbours(pins, this.parts);
    const wordsOn = ({ all }: Parts): Set<string> => unionOf(all, ({ words }) => words);
    this.words = { old: wordsOn(old), now: wordsOn(now) };
    const namesBefore = unionOf(old.all, ({ names }) => names);
    this.renames = learnRenames([...settled, ...this.placed], namesBefore, unionOf(page.elements, namesOf));
  }

  /** `recorded` is a target of the record, or one of its ancestors. */
  standingOf(recorded: Markup, element: Markup): Standing {
    const old = this.oldParts.get(recorded);
    const now = this.newParts.get(element.ref);
    if (!old || !now) return 'unknown';
    if (this.settled.get(old) === now) return 'same-content';
    if (this.placed.get(old) === now || this.beside.isLoneField(old, now)) return 'same-place';
    const origin = this.origins.get(now);
    const isApart = origin && !contains(origin, old) && !contains(old, origin);
    return isApart && !this.bare.has(element.ref) && this.beside.shareSurePin(origin, now) ? 'another' : 'unknown';
  }

  /** Whether an element stood beside a recorded container on the green run, under the id or test id that it has now. */
  isAnotherContainer(container: Markup, element: Markup): boolean {
    const old = this.oldParts.get(container);
    const ids = namesOf(element).filter((name) => /^[#@]/.test(name));
    const owners = this.parts.old.filter(({ names }) => ids.some((id) => names.includes(id) && isStable(id.slice(1))));
    return (
      old !== undefined && owners.length > 0 && owners.every((part) => !contains(part, old) && !contains(old, part))
    );
  }

  /** Whether a recorded element has been found again by what it holds, and is not this one, nor around it or in it. */
  isElsewhere(recorded: Markup, element: Markup): boolean {
    const found = this.settled.get(this.oldParts.get(recorded) as Part);
    const now = this.newParts.get(element.ref);
    return found !== undefined && now !== undefined && !contains(found, now) && !contains(now, found);
  }

  /** Whether some element of the green run, or of the page now, has these words as its own. */
  has(side: Side, text: string): boolean {
    return [text, withoutCodes(text)].some((words) => this.words[side].has(digestOfWords(words)));
  }

  /** Whether the page shows a new release: several names have been renamed, not counting those in `container`. */
  isNewRelease(container?: Markup): boolean {
    const old = container && this.oldParts.get(container);
    const outside = this.parts.old.filter((part) => !old || !contains(old, part));
    const renamed = new Set(outside.flatMap(({ names }) => names.filter((name) => this.renames.has(name))));
    return renamed.size >= RENAMES_OF_A_RELEASE;
  }

  /** Whether an element is new to the page, and within what has become of the recorded one's nearest container. */
  isNewBeside(recorded: Placed, element: Markup): boolean {
    const now = this.newParts.get(element.ref);
    const home = recorded.lineage.map((step) => this.settled.get(this.oldParts.get(step) as Part)).find(Boolean);
    if (!now || !home || !contains(home, now) || this.origins.has(now)) return false;
    return now.words.length === 0 || this.isNewlyWorded(now);
  }

  /** From 0 to 1: how far the same pinned things come just before and after the two. */
  neighbours(recorded: Markup, element: Markup): number | undefined {
    const old = this.oldParts.get(recorded);
    const now = this.newParts.get(element.ref);
    return old && now && this.beside.agreement(old, now);
  }

  private isNewlyWorded({ words }: Part): boolean {
    return words.length > 0 && !words.some((word) => this.words.old.has(word));
  }
}

function unionOf<Item>(items: Item[], entriesOf: (item: Item) => string[]): Set<string> {
  const all = new Set<string>();
  for (const item of items) for (const entry of entriesOf(item)) all.add(entry);
  return all;
}

const isBelowItsWords = ({ children, worded }: Part, node: number): boolean => children.length === 0 && node > worded;

/** An element's id, classes, test id and attributes, as a skeleton writes them. */
export const namesOf = ({ attrs, classes }: Markup): string[] => [
  ...classes.map((name) => `.${name}`),
  ...Object.entries(attrs).map(([name, value]) =>
    name === 'id' ? `#${value}` : USUAL_TEST_ID.test(name) ? `@${value}` : `[${name}`,
  ),
];
