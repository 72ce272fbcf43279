import type { ElementOption } from '../../engine/advisor.js';

export const MOST_PICTURED = 12; // More marks would hide the page.
const SECOND_SIZE = 6; // A blind guess gets through the second list once in this many times.
const THIRD_SIZE = 5; // The same for the third.

/** A numbered line of a question. Its number is its place in the list, from 1. */
export type Entry =
  { kind: 'option' | 'control'; element: ElementOption } | { kind: 'decoy'; text: string } | { kind: 'none' };

export const NONE: Entry = { kind: 'none' };

// Made-up elements that no test means. They cost about six tokens each.
const DECOYS = [
  'link "Bees"',
  'img "Volcano"',
  'heading "Tides"',
  'link "Opera"',
  'img "Owl"',
  'heading "Moss"',
  'link "Chess"',
  'img "Comet"',
];

/** Lays out the three questions that a pick must survive. No place and no number is right in all of them. */
export class ChoiceLists {
  private readonly controls: Entry[];
  private readonly decoys: Entry[];

  /** `subject` is the text of the question, which no decoy may resemble. */
  constructor(controls: ElementOption[], subject: string) {
    this.controls = controls.map((element) => ({ kind: 'control', element }));
    const isUnrelated = (decoy: string): boolean =>
      !subject.toLowerCase().includes(decoy.replace(/^.*?"|s?"$/g, '').toLowerCase());
    this.decoys = DECOYS.filter(isUnrelated).map((text) => ({ kind: 'decoy', text }));
  }

  /** Every option, between a control and "none". */
  first(options: ElementOption[]): Entry[] {
    return [...[...this.controls, ...this.decoys].slice(0, 1), ...options.map(asEntry), NONE];
  }

  /** The pick under another number, between "none" and a control. */
  second(pick: ElementOption, formerNumber: number): Entry[] {
    const wrong = [...this.controls.slice(0, 2), ...this.decoys].slice(0, SECOND_SIZE - 2).reverse();
    return [NONE, ...wrong].toSpliced(formerNumber === 4 ? 2 : 3, 0, asEntry(pick));
  }

  /** The runners-up without the pick, where "none" is the only right answer. */
  third(runnersUp: ElementOption[]): Entry[] {
    const wrong = [...runnersUp.slice(0, THIRD_SIZE - 2).map(asEntry), ...this.decoys.toReversed()];
    return wrong.slice(0, THIRD_SIZE - 1).toSpliced(1, 0, NONE);
  }
}

export const asEntry = (element: ElementOption): Entry => ({ kind: 'option', element });
