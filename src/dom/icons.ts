// The ways in which a page draws an icon: strokes, a sprite, an image file, and an icon font.
import { digest } from '../portable/text.js';
import { LENGTH, MOST } from '../snapshot/limits.js';
import type { DomElement } from './dom-nodes.js';

/** A ligature is about one em wide. No word of this many letters is as narrow when it is spelt out. */
const ONE_GLYPH = { letters: 6, widest: 1.3 };
const EM_TOLERANCE = 0.01; // A shorter word counts only if it fills a square of one em, to within this share.

export const ICONS = 'i,svg,use,img,[class*=icon]';
const ICON_TAGS = new Set(['i', 'svg', 'use', 'img']);
const ICON_FONT = /\b(icons?|symbols)\b|awesome|icomoon|iconfont|(material|glyph)icons/i;

/** The words of an icon's classes and address, or `undefined` for an element that is no icon. */
export function iconWordsOf(element: DomElement): string | undefined {
  if (!ICON_TAGS.has(element.tag) && !element.attribute('class')?.includes('icon')) return undefined;
  const values = ['class', 'data-icon', 'href', 'xlink:href', 'src'].map((name) => element.attribute(name) ?? '');
  return values
    .map((value) => (value.startsWith('data:') ? '' : lastPartOf(value)))
    .join(' ')
    .trim();
}

/** The same icon has the same strokes, whatever its classes are called. */
export function strokesOf(drawing: Element): string {
  const strokes = Array.from(drawing.querySelectorAll('[d],[points]')).slice(0, MOST.icons);
  const source = strokes.map((stroke) => stroke.getAttribute('d') ?? stroke.getAttribute('points')).join('');
  return source && digest(source.slice(0, LENGTH.raw));
}

/** A digest of an image's name, a sprite's id or the glyph that a style sheet draws. Empty if it has none. */
export function imageOf(element: DomElement): string {
  const source = sourceOf(element);
  return source && digest(source.slice(0, LENGTH.raw));
}

function sourceOf(element: DomElement): string {
  const { tag, real, kind } = element;
  if (tag === 'img') {
    const address = element.attribute('src') ?? '';
    return address.startsWith('data:') ? address : withoutHash(lastPartOf(address));
  }
  if (tag === 'svg') {
    const sprite = real.querySelector('use');
    return lastPartOf(sprite?.getAttribute('href') ?? sprite?.getAttribute('xlink:href') ?? '');
  }
  // A pseudo-element's style is slow to read, so only empty elements are asked for theirs.
  if ((kind !== 'content' && kind !== 'control') || element.firstChild || !element.isRendered) return '';
  return /^"([^"]*[^"\s][^"]*)"/.exec(getComputedStyle(real, '::before').content)?.[1] ?? '';
}

const lastPartOf = (address: string): string => address.replace(/\?.*/s, '').replace(/.*[/#]/s, '');

/** Bundlers write `tick.3f9a1c7e.svg` or `tick-BxT4_k9a.svg`, with a new hash in each build. */
const withoutHash = (file: string): string =>
  file.replace(/\.\w+$/, '').replace(/[.-]([\da-f]{6,}|(?=[\w-]*(\d|\w[A-Z]))[\w-]{8})$/, '');

/** Whether an icon font draws this text, such as `delete`, as a picture. */
export function isLigature(node: Text, text: string): boolean {
  const holder = /^[a-z\d]*[a-z][a-z\d_]+$/.test(text) && node.parentElement;
  if (!holder || holder.childElementCount > 0) return false;
  // A saved page has no style sheets, and only the class is left to tell.
  if (/\bmaterial-(icons|symbols)/.test(holder.getAttribute('class') ?? '')) return true;
  const { fontFamily, fontSize } = getComputedStyle(holder);
  if (ICON_FONT.test(fontFamily.replace(/,.*/, ''))) return true;
  const range = document.createRange();
  range.selectNode(node);
  const [line, another] = range.getClientRects();
  if (!line || another || line.width === 0) return false;
  const width = line.width / Number.parseFloat(fontSize);
  const height = line.height / Number.parseFloat(fontSize);
  const isOneEm = (size: number): boolean => Math.abs(size - 1) < EM_TOLERANCE;
  if (isOneEm(width) && isOneEm(height)) return true;
  // A word that a transform has shrunk, or that is written downwards, is narrow too, but its height gives it away.
  return text.length >= ONE_GLYPH.letters && width <= ONE_GLYPH.widest && height >= 1 && height <= 2;
}
