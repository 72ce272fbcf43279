import type { Node } from '@babel/types';
import { namesIn } from '../find-binding.js';
import { descendants, isAnyCall, isFunction, isMember, nameOf, unwrap } from '../nodes.js';

/** Methods that take nothing out of a list. */
export const KEEPS_ITEMS =
  /^(push|unshift|add|map|flatMap|join|forEach|filter|slice|some|every|find|includes|at|concat)$/;

/** The callbacks that have run to their end once `awaited` is settled: its `catch`, `then` and `test.step`. */
export function callbacksOf(awaited: Node): Node[] {
  const node = unwrap(awaited);
  if (!isAnyCall(node) || !isMember(node.callee)) return [];
  const name = nameOf(node.callee);
  if (name === 'step') return node.arguments.slice(1, 2).filter(isFunction);
  return name === 'catch' || name === 'then'
    ? [...node.arguments.filter(isFunction), ...callbacksOf(node.callee.object)]
    : [];
}

/** The names that a node itself gives another value, or may take items from. */
export function changedBy(node: Node): string[] {
  if (node.type === 'AssignmentExpression') return namesIn(node.left);
  if (node.type === 'UpdateExpression') return namesIn(node.argument);
  const isTaking =
    isAnyCall(node) &&
    isMember(node.callee) &&
    /^(pop|shift|splice|clear|delete|next)$/.test(nameOf(node.callee) ?? '');
  return isTaking ? namesIn(node.callee) : [];
}

/** The names that are changed by functions in `root` of which nobody knows when they run. */
export function unsteadyIn(root: Node): Set<string> {
  const nodes = descendants(root);
  const inOrder = new Set(nodes.flatMap((node) => (node.type === 'AwaitExpression' ? callbacksOf(node.argument) : [])));
  const others = nodes.filter((node) => node !== root && isFunction(node) && !inOrder.has(node));
  return new Set(others.flatMap((fn) => descendants(fn).flatMap(changedBy)));
}
