import type { Node } from '@babel/types';
import { type Quote, toLiteral } from '../../selector/literal.js';
import { endOf, startOf } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import type { SourceFile } from '../source/source-file.js';

/** Gives a string literal, or the fixed text of a template, a new value in the quotes that it has. */
export function writeString(source: SourceFile, node: Node, value: string): Edit {
  const replace = (code: string): Edit => source.edit(startOf(node), endOf(node), code);
  if (node.type === 'TemplateElement') return replace(inTemplate(value));
  return replace(
    source.path.endsWith('.json') ? JSON.stringify(value) : toLiteral(value, source.text[startOf(node)] as Quote),
  );
}

/** A literal, or a template if there are expressions to put between the texts. */
export function toTemplate(texts: string[], expressions: string[], quote: Quote): string {
  if (expressions.length === 0) return toLiteral(texts.join(''), quote);
  const holes = expressions.map((code) => `\${${code}}`);
  return `\`${texts.map((text, index) => inTemplate(text) + (holes[index] ?? '')).join('')}\``;
}

function inTemplate(text: string): string {
  return toLiteral(text, '`').slice(1, -1);
}

const WORD = /[\p{L}\p{N}]/u;

/**
 * Where `word` stands in `text` on its own: "Bo" is not in "Body". `left` and `right` are the characters that it
 * stood between before, which may still touch it.
 */
export function wordSpans(text: string, word: string, left = '', right = ''): { start: number; end: number }[] {
  const isEdge = (outside = '', inside = '', usual = ''): boolean =>
    outside === usual || !WORD.test(outside) || !WORD.test(inside);
  const spans = [];
  for (let start = 0; start + word.length <= text.length; start++) {
    const end = start + word.length;
    if (!text.startsWith(word, start)) continue;
    // An empty value is everywhere, so only its old neighbours can place it.
    const fits = word
      ? isEdge(text[start - 1], word[0], left) && isEdge(text[end], word.at(-1), right)
      : (text[start - 1] ?? '') === left && (text[end] ?? '') === right;
    if (fits) spans.push({ start, end });
  }
  return spans;
}
