import type { Box } from '../snapshot/facts.js';
import { findAll, isVisible, rootsIn } from './elements.js';
import { EDITABLE, elementOf, kindOf } from './markup.js';

const SCREENSHOT = { width: 960, quality: 0.6 }; // Legible in a report, at some tens of kilobytes.
const CLOSE_UP = { width: 480, height: 220, margin: 24 }; // Pixels, at the least. A phone shows that at two thirds.

/** Where things are in the viewport, for a screenshot that is about to be taken. */
export interface Layout {
  viewport: [width: number, height: number];
  marks: (Box | undefined)[];
  /** The first mark, with the words that say what it belongs to. */
  setting: Box | undefined;
  /** Frames, and fields that show more than a placeholder. */
  masks: Box[];
  /** The texts in view, and then the placeholders. Node says which to mask, since a page must not learn our secrets. */
  texts: { text: string; box: Box }[];
}

const boxOf = (element: Element | Range): Box => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left, top, width, height];
};

export function layout(_: Element[], refs: number[]): Layout {
  const roots = rootsIn(document);
  const fields = fieldsIn(roots);
  const empty = fields.filter((field) => field.matches(':placeholder-shown'));
  const marked = refs.map(elementOf);
  return {
    viewport: [innerWidth, innerHeight],
    marks: marked.map((element) => element && boxOf(element)),
    setting: marked[0] && settingOf(marked[0]),
    masks: fields.filter((field) => !empty.includes(field)).map(boxOf),
    texts: [
      ...roots.flatMap(textsInView).map((node) => ({ text: node.data, box: boxOfText(node) })),
      ...empty.map((field) => ({ text: hintOf(field), box: boxOf(field) })),
    ],
  };
}

/** The box of an element and of the first other words around it, such as its label or the name of its row. */
function settingOf(element: Element): Box {
  const own = boxOf(element);
  for (let around = element.parentElement; around && around !== document.body; around = around.parentElement) {
    const words = textsInView(around).find((node) => !element.contains(node));
    if (!words) continue;
    const other = boxOfText(words);
    const left = Math.min(own[0], other[0]);
    const top = Math.min(own[1], other[1]);
    const right = Math.max(own[0] + own[2], other[0] + other[2]);
    const bottom = Math.max(own[1] + own[3], other[1] + other[3]);
    return [left, top, right - left, bottom - top];
  }
  return own;
}

const fieldsIn = (roots: ReturnType<typeof rootsIn>): Element[] =>
  findAll(`input,textarea,select,iframe,${EDITABLE}`, roots).filter(
    (field) => isVisible(field) && !['control', 'toggle'].includes(kindOf(field)),
  );

const hintOf = (field: Element): string => field.getAttribute('placeholder') ?? '';

function boxOfText(node: Text): Box {
  const range = document.createRange();
  range.selectNode(node);
  return boxOf(range);
}

function textsInView(root: ParentNode): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const [, top = 0, width = 0, height = 0] = node.data.trim() ? boxOfText(node) : [];
    if (width > 0 && top + height > 0 && top < innerHeight) texts.push(node);
  }
  return texts;
}

export interface Painting extends Omit<Layout, 'texts'> {
  /** A JPEG or a PNG, as base64. */
  screenshot: string;
  /** Written beside the marks. */
  numbers: number[];
}

/** JPEGs as base64. */
export interface Painted {
  whole: string;
  /** Only of a screenshot with one mark that is in view and has no number. */
  closeUp: string | undefined;
  isMasked: boolean;
}

/** Masks and outlines a screenshot on a canvas that is not part of the page. */
export async function paint(
  _: Element[],
  { screenshot, viewport, marks, setting, masks, numbers }: Painting,
): Promise<Painted> {
  const bytes = Uint8Array.from(atob(screenshot), (char) => char.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  // A waiting step may have filled a field between reading the layout and the screenshot.
  const filled = fieldsIn(rootsIn(document)).filter((field) => !field.matches(':placeholder-shown'));
  const covered = [...masks, ...filled.map(boxOf)];
  const draw = ([x, y, across, down]: Box, scale: number): string => {
    const canvas = document.createElement('canvas');
    canvas.width = across * scale;
    canvas.height = down * scale;
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.scale(scale, scale);
    pen.translate(-x, -y);
    pen.drawImage(image, 0, 0, ...viewport);
    pen.fillStyle = '#9aa0a6';
    for (const [left, top, width, height] of covered) pen.fillRect(left - 1, top - 1, width + 2, height + 2);
    Object.assign(pen, { strokeStyle: '#e5007d', fillStyle: '#e5007d', lineWidth: 3, font: 'bold 20px sans-serif' });
    for (const [index, mark] of marks.entries()) {
      if (!mark || !isInView(mark, viewport)) continue;
      pen.strokeRect(mark[0] - 3, mark[1] - 3, mark[2] + 6, mark[3] + 6);
      pen.fillText(String(numbers[index] ?? ''), mark[0], Math.max(20, mark[1] - 7));
    }
    return canvas.toDataURL('image/jpeg', SCREENSHOT.quality).replace(/^.*,/, '');
  };
  const [mark] = numbers.length === 0 ? marks : [];
  return {
    whole: draw([0, 0, ...viewport], Math.min(1, SCREENSHOT.width / viewport[0])),
    closeUp: mark && isInView(mark, viewport) ? draw(windowOn(setting ?? mark, viewport), 1) : undefined,
    isMasked: covered.some((box) => isInView(box, viewport)),
  };
}

const isInView = ([left, top, width, height]: Box, [across, down]: Layout['viewport']): boolean =>
  width * height > 0 && left + width > 0 && top + height > 0 && left < across && top < down;

/** A part of the viewport with the box in its middle. */
function windowOn([left, top, width, height]: Box, viewport: Layout['viewport']): Box {
  const place = (start: number, length: number, wanted: number, room: number): [number, number] => {
    const size = Math.round(Math.min(Math.max(wanted, length + 2 * CLOSE_UP.margin), room));
    return [Math.round(Math.min(Math.max(0, start - (size - length) / 2), room - size)), size];
  };
  const [x, across] = place(left, width, CLOSE_UP.width, viewport[0]);
  const [y, down] = place(top, height, CLOSE_UP.height, viewport[1]);
  return [x, y, across, down];
}
