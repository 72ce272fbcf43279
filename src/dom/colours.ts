import { memo } from '../portable/memo.js';
import { digest } from '../portable/text.js';
import type { DomElement } from './dom-nodes.js';

const FULL = 255; // The largest value of a colour's channel.

/** The colour in which an element draws its text or its strokes. An image has colours of its own. */
export function inkOf({ tag, real, style }: DomElement): string | undefined {
  if (tag === 'img') return undefined;
  if (tag !== 'svg') return toHex(style.color) || undefined;
  const shape = real.querySelector('path:not([fill=none]),path[stroke],circle,rect,line,polyline,polygon,use');
  const { fill, stroke, color } = shape ? getComputedStyle(shape) : style;
  const paint = [fill, stroke].find((value) => !/^(none|url)/.test(value)) ?? color;
  return toHex(paint.toLowerCase() === 'currentcolor' ? color : paint) || undefined;
}

export const groundOf = (style: CSSStyleDeclaration): string | undefined => toHex(style.backgroundColor) || undefined;

/** A digest of the page's base text colour, background and font. */
export function themeOf(): string {
  const root = getComputedStyle(document.documentElement);
  const body = document.body ? getComputedStyle(document.body) : root;
  return digest([toHex(body.color), groundOf(body) ?? groundOf(root), body.fontFamily].join());
}

/** `#rrggbb`, or empty for transparent. A translucent colour is given as it looks on white. */
const toHex = memo((colour: string): string => {
  const numbers = /^rgba?\(/.test(colour) ? colour.match(/[\d.]+/g)?.map(Number) : painted(colour);
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbers ?? [0, 0, 0, 0];
  if (alpha === 0) return '';
  const onWhite = [red, green, blue].map((channel) => Math.round(channel * alpha + FULL * (1 - alpha)));
  return `#${onWhite.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
});

/** The browser converts a colour such as `oklch(…)`, on a canvas that is not part of the page. */
function painted(colour: string): number[] | undefined {
  const pen = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pen || !colour) return undefined;
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / FULL];
}
