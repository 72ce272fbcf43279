import type { Node } from '@babel/types';
import { asWholeWords, type Replacement, replacementsOf } from '../portable/replacements.js';
import { escapePattern } from '../portable/text.js';
import { descendants, endOf, startOf } from '../syntax/nodes.js';
import type { Traced } from './choose-edits.js';
import { writeString } from './rewrite/write-string.js';
import type { At } from './source/source-file.js';
import type { Sources } from './source/sources.js';
import { valueAt } from './source/value.js';
import { MARKER } from './trace/revealed-values.js';
import { stringsOf } from './trace/trace-chain.js';
import { allTexts, type Text, traceText } from './trace/trace-text.js';
import type { Written } from './write-steps.js';

/** A string, the fixed text of a template, or a pattern. */
type Piece = At & { text: string };

/**
 * Rewords what a step expects or opens where that is written: in its arguments or its locator, or in a constant or a caller that
 * they get it from. The words must stand in just one place there.
 */
export function replaceWords([from, to]: Replacement, heal: Traced, sources: Sources): Written | undefined {
  const { step, finding, segments } = heal;
  const given = (step?.node.arguments ?? []).flatMap((argument) => descendants(argument));
  const traceOf = (node: Node): Text =>
    traceText(valueAt({ ...(step as At), node }, sources, finding.stack.slice(1), finding.stack));
  const inLocator = segments.flatMap(({ links }) => links.flatMap(stringsOf));
  for (const pieces of [piecesOf(given.map(traceOf)), piecesOf(inLocator)]) {
    for (const replacement of replacementsOf(from, to).filter((sides) => !sides.join().match(MARKER))) {
      const [piece, another] = pieces.flatMap((next) =>
        Array.from(next.text.matchAll(patternFor(replacement, next)), () => next),
      );
      if (another) break;
      if (piece)
        return piece.source.editable ? { source: piece.source, edits: [editOf(piece, replacement)] } : undefined;
    }
  }
  return undefined;
}

function piecesOf(texts: Text[]): Piece[] {
  const pieces = texts.flatMap(allTexts).flatMap((text): Piece[] => {
    const { source, node } = text;
    if (node.type === 'RegExpLiteral') return [{ source, node, text: node.pattern }];
    if (text.kind === 'literal') return node.type === 'NumericLiteral' ? [] : [{ source, node, text: text.value }];
    const gaps = text.kind === 'template' ? text.gaps : [];
    return gaps.flatMap((gap) => (gap.node ? [{ source, node: gap.node, text: gap.text }] : []));
  });
  return [...new Map(pieces.map((piece) => [piece.node, piece])).values()];
}

const inPattern = (text: string): string => escapePattern(text).replaceAll('/', '\\/');

function patternFor([from]: Replacement, { node }: Piece): RegExp {
  if (node.type !== 'RegExpLiteral') return asWholeWords(escapePattern(from));
  // An author may have left a dot as it is.
  const source = escapePattern(inPattern(from)).replaceAll(String.raw`\\\.`, String.raw`\\?\.`);
  return asWholeWords(source, node.flags.includes('i') ? 'i' : '');
}

function editOf(piece: Piece, replacement: Replacement): Written['edits'][number] {
  const { source, node, text } = piece;
  const [, to] = replacement;
  const renewed = (words: string): string => text.replace(patternFor(replacement, piece), () => words);
  if (node.type !== 'RegExpLiteral') return writeString(source, node, renewed(to));
  // In the shape of an address, a star stands for an id.
  const words = inPattern(to).replace(/(?<=\\\/)\\\*/g, '[^/]+');
  return source.edit(startOf(node), endOf(node), `/${renewed(words)}/${node.flags}`);
}
