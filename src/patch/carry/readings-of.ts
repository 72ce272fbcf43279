import type { Node } from '@babel/types';
import type { Literal, Reference, Template, Text } from '../trace/trace-text.js';

const MAX_STRINGS = 5000; // That one template is read as. Nested templates multiply them.

/** Stands for what the source does not tell. A selector parser takes it for a letter. */
export const HOLE = '\ue000';

/** One run of a string, and where it is written. */
export interface Piece {
  /** As long as what is written, with `HOLE` over a placeholder. */
  shown: string;
  written?: Written;
}

export interface Written {
  /** A string literal, or the fixed text of a template. */
  node: Node;
  value: string;
  text: Literal | Template;
  /** The names by which it got into the string. */
  through: Reference[];
}

/** The strings that an expression can give, without a run to tell. The holes of a template vary one at a time. */
export function readingsOf(text: Text, through: Reference[] = []): Piece[][] {
  switch (text.kind) {
    case 'literal': {
      const { node, value } = text;
      const isString = node.type === 'StringLiteral' || node.type === 'TemplateLiteral';
      return [[isString ? { shown: value, written: { node, value, text, through } } : { shown: HOLE }]];
    }
    case 'reference':
      return text.targets.flatMap((target) => readingsOf(target, [...through, text]));
    case 'filled': {
      const mask = (shown: string): string => shown.replace(text.placeholder, HOLE.repeat(text.placeholder.length));
      return readingsOf(text.form, through).map((pieces) =>
        pieces.map((each) => ({ ...each, shown: mask(each.shown) })),
      );
    }
    case 'template':
      return templateReadings(text, through);
    default:
      return [[{ shown: HOLE }]];
  }
}

function templateReadings(text: Template, through: Reference[]): Piece[][] {
  const choices = text.holes.map((hole) => readingsOf(hole, through));
  const usual = choices.map(([only, other]) => (only && !other ? only : [{ shown: HOLE }]));
  const varied = choices.flatMap((readings, index) =>
    readings.length > 1 ? readings.map((reading) => usual.with(index, reading)) : [],
  );
  return [usual, ...varied]
    .slice(0, MAX_STRINGS)
    .map((holes) =>
      text.gaps.flatMap(({ text: value, node }, index) => [
        { shown: value, written: node && { node, value, text, through } },
        ...(holes[index] ?? []),
      ]),
    );
}
