import { EDITABLE, kindOf } from './markup.js';
import { elementOf } from './refs.js';
import { findAll, isVisible, rootsIn } from './tree.js';

export type Box = [left: number, top: number, width: number, height: number];

/** Where things are in the viewport, for a picture that is about to be taken. */
export interface Scene {
  viewport: [width: number, height: number];
  marks: (Box | undefined)[];
  /** Fields, frames, and whatever shows a typed value. */
  masks: Box[];
}

const boxOf = (element: Element | Range): Box => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left, top, width, height];
};

export function scene(_: Element[], { refs, typed }: { refs: number[]; typed: string[] }): Scene {
  const roots = rootsIn(document);
  const fields = findAll(`input,textarea,select,iframe,${EDITABLE}`, roots).filter(
    (field) => isVisible(field) && !['control', 'toggle'].includes(kindOf(field)),
  );
  const echoes = roots.flatMap((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const ranges: Range[] = [];
    while (typed.length > 0 && walker.nextNode()) {
      const node = walker.currentNode as Text;
      if (!typed.some((value) => node.data.includes(value))) continue;
      const range = document.createRange();
      range.selectNode(node);
      ranges.push(range);
    }
    return ranges;
  });
  const marks = refs.map(elementOf).map((element) => element && boxOf(element));
  return { viewport: [innerWidth, innerHeight], marks, masks: [...fields, ...echoes].map(boxOf) };
}

export interface Painting extends Scene {
  /** The screenshot, as base64. */
  jpeg: string;
  /** Written beside the marks. */
  numbers: number[];
}

const MAX_WIDTH = 960;

/** Masks and outlines a screenshot on a canvas that is not part of the page. Gives a JPEG as base64. */
export async function paint(_: Element[], { jpeg, viewport, marks, masks, numbers }: Painting): Promise<string> {
  const bytes = Uint8Array.from(atob(jpeg), (char) => char.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes], { type: 'image/jpeg' }));
  const scale = Math.min(1, MAX_WIDTH / viewport[0]);
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [viewport[0] * scale, viewport[1] * scale];
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(scale, scale);
  pen.drawImage(image, 0, 0, ...viewport);
  pen.fillStyle = '#9aa0a6';
  for (const [left, top, width, height] of masks) pen.fillRect(left - 1, top - 1, width + 2, height + 2);
  Object.assign(pen, { strokeStyle: '#e5007d', fillStyle: '#e5007d', lineWidth: 3, font: 'bold 20px sans-serif' });
  for (const [index, mark] of marks.entries()) {
    if (!mark) continue;
    pen.strokeRect(mark[0] - 3, mark[1] - 3, mark[2] + 6, mark[3] + 6);
    pen.fillText(String(numbers[index] ?? ''), mark[0], Math.max(20, mark[1] - 7));
  }
  return canvas.toDataURL('image/jpeg', 0.6).replace(/^.*,/, '');
}
