import type { Node } from '@babel/types';
import { descendants, endOf, isFunction, startOf } from '../syntax/nodes.js';
import type { Edit } from './fix-plan.js';
import type { At } from './source/source-file.js';

/** A statement without its semicolon. */
export type NewStatement = string | { code: string; comment: string };

/** The statement that holds a call, if others can be awaited beside it. */
export function statementOf({ source, node }: At): Node | undefined {
  const ancestors = source.ancestorsOf(node);
  const block = ancestors.findIndex(({ type }) => type === 'BlockStatement' || /Function|Method/.test(type));
  return ancestors[block]?.type === 'BlockStatement' && ancestors.find(isFunction)?.async
    ? ancestors[block - 1]
    : undefined;
}

/** Adds statements before or after the one that holds a call, or in its place, in the style of that one. */
export function beside(
  call: At,
  side: 'before' | 'after' | 'instead',
  ...statements: NewStatement[]
): Edit | undefined {
  const { source } = call;
  const statement = statementOf(call);
  if (!statement || (side === 'after' && statement.type === 'ReturnStatement')) return undefined;
  const start = startOf(statement);
  const end = endOf(statement);
  const gap = source.breakBefore(start);
  // A statement with a block, such as an `if`, does not show the style.
  const sample = descendants(statement).find(({ type }) => /^(Expression|Return)Statement$/.test(type));
  const hasSemicolon = source
    .codeOf(statement.type === 'VariableDeclaration' ? statement : (sample ?? statement))
    .endsWith(';');
  const written = statements.map((next) => {
    const { code, comment = '' } = typeof next === 'string' ? { code: next } : next;
    return (
      code +
      (hasSemicolon || !gap ? ';' : '') +
      (comment && (gap && side === 'before' ? ` // ${comment}` : ` /* ${comment} */`))
    );
  });
  const added = written.join(gap || ' ');
  if (side === 'before') return source.edit(start, start, added + (gap || ' '));
  // A comment at the end of the line stays with its statement.
  const lineEnd = end + (/^[ \t]*\/\/.*/.exec(source.text.slice(end))?.[0].length ?? 0);
  if (side === 'after')
    return gap
      ? source.edit(lineEnd, lineEnd, gap + added)
      : source.edit(end, end, (hasSemicolon ? ' ' : '; ') + added);
  return added ? source.edit(start, end, added) : source.edit(start - gap.length, gap ? lineEnd : end, '');
}
