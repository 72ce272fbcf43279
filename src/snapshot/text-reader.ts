import { LIMITS } from '../portable/limits.js';
import { memo } from '../portable/memo.js';
import { LENGTH, LEVELS } from './limits.js';
import type { TreeElement, TreeNode, TreeText } from './tree.js';

const SIBLINGS = 12; // Searched on each level for the text beside an element.

// Icon fonts keep their glyphs among the private-use characters, which mean nothing as text.
const UNTIDY = /[\s\u200b\p{Co}]{2,}|[^\S ]|[\u200b\p{Co}]/gu;
const READABLE = /[^\s\u200b\p{Co}]/u;

export function tidy(text: string, length: number = LIMITS.textLength): string {
  return text === '' ? text : text.slice(0, LENGTH.raw).replace(UNTIDY, ' ').trim().slice(0, length);
}

export type Side = 'previous' | 'next';

/** The first texts in an element: those that are read as words, and those that are drawn as icons. */
interface Texts {
  words: TreeText[];
  glyphs: TreeText[];
}

const NO_TEXTS: Texts = { words: [], glyphs: [] };

/** Reads the texts of a tree that does not change meanwhile, each element at most once. */
export class TextReader {
  readonly textOf: (element: TreeElement) => string = memo((element) =>
    tidy(
      this.nodesIn(element)
        .map((node) => node.text)
        .join(' '),
    ),
  );
  /** The text of one node, as short as a caption. */
  readonly captionIn: (node: TreeText) => string = memo((node) => tidy(node.text, LENGTH.caption));
  private readonly read = new Map<TreeElement, Texts>();
  private readonly amongSiblings = {
    previous: memo((from: TreeElement) => this.nearestSibling(from, 'previous')),
    next: memo((from: TreeElement) => this.nearestSibling(from, 'next')),
  };

  /** The first texts in an element. In one that is rendered, those of hidden parts are left out. */
  nodesIn(element: TreeElement): TreeText[] {
    return this.textsIn(element, 0).words;
  }

  /** The same for the texts that an icon font draws as pictures. */
  glyphsIn(element: TreeElement): TreeText[] {
    return this.textsIn(element, 0).glyphs;
  }

  /** The nearest text before or after an element, looking at a few siblings on each of a few levels. */
  beside(element: TreeElement, side: Side, levels = LEVELS.neighbour): TreeText | undefined {
    let from: TreeElement | undefined = element;
    for (let level = 0; from && level < levels; level++, from = from.parent) {
      const found = this.amongSiblings[side](from);
      if (found) return found;
    }
    return undefined;
  }

  private nearestSibling(from: TreeElement, side: Side): TreeText | null {
    const { parent } = from;
    for (let node = from[side], seen = 0; parent && node && seen < SIBLINGS; node = node[side], seen++) {
      const found = this.shownBy(node, parent, 0).words.at(side === 'next' ? 0 : -1);
      if (found) return found;
    }
    return null;
  }

  private textsIn(element: TreeElement, depth: number): Texts {
    let texts = this.read.get(element);
    if (texts) return texts;
    texts = { words: [], glyphs: [] };
    if (depth < LIMITS.depth && !element.is('silent')) {
      const { shows } = element;
      let child = shows ? shows[0] : element.firstChild;
      for (let index = 1; child && texts.words.length < LIMITS.texts; index++) {
        const { words, glyphs } = this.shownBy(child, element, depth);
        texts.words.push(...words);
        if (texts.glyphs.length < LIMITS.texts) texts.glyphs.push(...glyphs);
        child = shows ? shows[index] : child.next;
      }
    }
    if (texts.words.length > LIMITS.texts) texts.words.length = LIMITS.texts;
    this.read.set(element, texts);
    return texts;
  }

  private shownBy(child: TreeNode, parent: TreeElement, depth: number): Texts {
    if (child.isText)
      return READABLE.test(child.text) && !child.isGlyph
        ? { words: [child], glyphs: [] }
        : { words: [], glyphs: [child] };
    if (!child.firstChild && !child.shows) return NO_TEXTS;
    return showsWith(parent, child) ? this.textsIn(child, depth + 1) : NO_TEXTS;
  }
}

/** A hidden element is read as it would be if it showed. */
export const showsWith = (parent: TreeElement, child: TreeElement): boolean =>
  !child.is('unrendered') || parent.is('unrendered');
