import type { Node, Program } from '@babel/types';
import { childrenOf, isAnyCall, isMember, nameOf } from './nodes.js';

/** The nodes around a position, innermost first. A caller that is waiting points at its `await`, so that is entered. */
export function pathTo(program: Program | undefined, { line, column }: { line: number; column: number }): Node[] {
  const holds = ({ loc }: Node): boolean =>
    !!loc &&
    (loc.start.line - line || loc.start.column - (column - 1)) <= 0 &&
    (loc.end.line - line || loc.end.column - (column - 1)) > 0;
  const path: Node[] = [];
  for (let node: Node | undefined = program; node; node = childrenOf(node).find(holds)) path.unshift(node);
  for (let [node] = path; node; ) {
    const inner: Node | undefined = innerOf(node);
    if (inner) path.unshift(inner);
    node = inner;
  }
  return path;
}

function innerOf(node: Node): Node | undefined {
  if (node.type === 'AwaitExpression') return node.argument;
  if (isMember(node)) return node.object;
  if (!isAnyCall(node)) return undefined;
  return isCombinator(node) || nameOf(node.callee) === 'expect' ? node.arguments[0] : node.callee;
}

/** A call of `Promise` that goes on although one of its promises fails. */
export const isCombinator = (node: Node): boolean =>
  isAnyCall(node) &&
  isMember(node.callee) &&
  nameOf(node.callee.object) === 'Promise' &&
  /^(race|any|allSettled)$/.test(nameOf(node.callee) ?? '');
