import { addTo } from '../portable/add-to.js';

/** Narrows a search of many texts to those that have the rarest piece of what is looked for. */
export class TextIndex<Item> {
  readonly #all: Item[] = [];
  readonly #having = new Map<string, Item[]>();

  constructor(private readonly piecesOf: (text: string) => string[]) {}

  add(item: Item, text: string): void {
    this.#all.push(item);
    for (const piece of new Set(this.piecesOf(text))) addTo(this.#having, piece, item);
  }

  /** The items whose text may hold all of these, in the order in which they were added. */
  candidates(wanted: string[]): readonly Item[] {
    return wanted
      .flatMap(this.piecesOf)
      .map((piece) => this.#having.get(piece) ?? [])
      .reduce((fewest, items) => (items.length < fewest.length ? items : fewest), this.#all);
  }
}

/** For a search for whole words. */
export const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** For a search for any part of a text. */
export const trigramsIn = (text: string): string[] =>
  Array.from({ length: Math.max(text.length - 2, 0) }, (_, start) => text.slice(start, start + 3));
