import { digest } from '../portable/text.js';
import type { Facts, Kind } from './facts.js';
import { LENGTH, MOST } from './limits.js';
import { isControl, isField } from './roles.js';
import { showsWith, type TextReader, tidy } from './text-reader.js';
import type { TreeElement } from './tree.js';

const SEARCHED = 30; // Elements that are searched for parts. What holds more is a container, known by other things.

export type Appearance = Pick<Facts, 'drawing' | 'colours' | 'parts'>;

/** How an element looks. `kind` is that of the control that it stands for, if there is one. */
export function appearanceOf(element: TreeElement, kind: Kind, texts: TextReader): Appearance {
  if (kind !== 'content' && kind !== 'control') return {};
  const [text] = texts.nodesIn(element);
  const glyphs = texts.glyphsIn(element);
  const { pictures, hasControl, hasField } = contentsOf(element);
  const parts: string[] = [];
  if (hasControl) parts.push('control');
  if (hasField) parts.push('field');
  if (pictures.length + glyphs.length > 0) parts.push('picture');
  if (text) parts.push('text');

  const [picture] = pictures;
  const [glyph] = glyphs;
  const isOneIcon =
    !text && (kind === 'control' || (pictures.length + glyphs.length === 1 && !hasControl && !hasField));
  const strokes = element.strokes ?? (kind === 'control' ? element.find('drawing', 1)[0]?.strokes : undefined);
  const other = isOneIcon ? picture?.strokes || picture?.image || (glyph && digest(glyph.text)) : undefined;
  const inked = text?.parent ?? picture ?? glyph?.parent;
  return {
    drawing: strokes || other || undefined,
    colours: element.is('unrendered') ? undefined : [inked?.ink ?? '', element.ground ?? ''],
    parts,
  };
}

/** The words of the pictures in an element, and of the ligatures that an icon font draws. */
export function iconOf(element: TreeElement, kind: Kind, texts: TextReader): string {
  if (kind !== 'control' && element.elementCount > 1) return '';
  const pictures = element.find('icon', MOST.icons).map(({ icon }) => icon);
  const ligatures = texts.glyphsIn(element).slice(0, MOST.icons);
  return tidy([...pictures, ...ligatures.map(({ text }) => text)].join(' '), LENGTH.icon);
}

const isPicture = (element: TreeElement): boolean => element.nativeRole === 'img' || element.image !== undefined;

interface Contents {
  pictures: TreeElement[];
  hasControl: boolean;
  hasField: boolean;
}

function contentsOf(element: TreeElement): Contents {
  const contents: Contents = { pictures: [], hasControl: false, hasField: false };
  let room = SEARCHED;
  const search = (parent: TreeElement): void => {
    if (isPicture(parent)) {
      contents.pictures.push(parent);
      return;
    }
    if (parent.is('silent')) return;
    for (const child of parent.children()) {
      if (room-- <= 0) return;
      if (child.is('unlisted') || !showsWith(parent, child)) continue;
      if (isField(child)) contents.hasField = true;
      else if (isControl(child)) contents.hasControl = true;
      search(child);
    }
  };
  search(element);
  return contents;
}
