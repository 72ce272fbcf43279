import type { Node } from '@babel/types';
import { type Quote, toLiteral } from '../../selector/to-code.js';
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
