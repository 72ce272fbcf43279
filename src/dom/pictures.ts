import { EchoFinder } from '../portable/echoes.js';
import { findTokens } from '../portable/tokens.js';
import { EDITABLE, elementOf, kindOf } from './markup.js';
import { PICTURE } from './thresholds.js';
import { findAll, isVisible, rootsIn } from './tree.js';

export type Box = [left: number, top: number, width: number, height: number];

/** Where things are in the viewport, for a picture that is about to be taken. */
export interface Scene {
  viewport: [width: number, height: number];
  marks: (Box | undefined)[];
  /** Fields, frames, and whatever shows a typed value or a token. */
  masks: Box[];
  /** The text that is in view and under no mask. */
  unmasked: string;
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
  const finder = new EchoFinder(typed);
  const texts = roots.flatMap(textsInView);
  const hidden = [...echoingTexts(texts, finder), ...texts.filter(({ data }) => findTokens(data).length > 0)];
  return {
    viewport: [innerWidth, innerHeight],
    marks: refs.map(elementOf).map((element) => element && boxOf(element)),
    masks: [...fields.map(boxOf), ...hidden.map(boxOfText)],
    unmasked: texts.map((node) => (hidden.includes(node) ? '\n\0\n' : node.data)).join(' '),
  };
}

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

/** The texts that hold a typed value or a part of one. A page may split it over elements, with or without spaces between. */
function echoingTexts(texts: Text[], finder: EchoFinder): Text[] {
  const readings = ['', ' '].map((joint) => ({ joint, spans: finder.find(texts.map(({ data }) => data).join(joint)) }));
  let before = 0;
  return texts.filter(({ data }, index) => {
    const offset = before;
    before += data.length;
    return readings.some(({ joint, spans }) => {
      const from = offset + index * joint.length;
      return spans.some(({ start, end }) => start < from + data.length && end > from);
    });
  });
}

export interface Painting extends Scene {
  /** The screenshot, as base64. */
  jpeg: string;
  /** Written beside the marks. */
  numbers: number[];
}

/** Masks and outlines a screenshot on a canvas that is not part of the page. Gives a JPEG as base64. */
export async function paint(_: Element[], { jpeg, viewport, marks, masks, numbers }: Painting): Promise<string> {
  const bytes = Uint8Array.from(atob(jpeg), (char) => char.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes], { type: 'image/jpeg' }));
  const scale = Math.min(1, PICTURE.width / viewport[0]);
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
  return canvas.toDataURL('image/jpeg', PICTURE.quality).replace(/^.*,/, '');
}
