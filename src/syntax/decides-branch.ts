import type { Node } from '@babel/types';
import { usesOf } from './error-handling-of.js';
import { bindingIn } from './find-binding.js';
import { descendants, isAnyCall, isFunction, isMember, nameOf } from './nodes.js';

/** Nodes whose value is made from that of a part: `(await found).length > 0`. */
const PASSES_ON = /^(Await|Binary|Unary|Logical|TSAs|TSNonNull|Parenthesized)Expression$/;

/**
 * Whether a list is asked for only to see if there is anything to do, as in `if (banners.length)`, or polled in a loop.
 * Then an empty one is an answer. `paths` are those of the call and of its callers, innermost first.
 */
export function decidesBranch([path = [], ...callers]: Node[][]): boolean {
  return reaches(path, path.findIndex(isAnyCall), callers, []);
}

/** Follows the value of `path[start]`. `followed` are the variables that it has gone through. */
function reaches(path: Node[], start: number, callers: Node[][], followed: Node[]): boolean {
  for (let index = Math.max(start, 0); index + 1 < path.length; index++) {
    const node = path[index] as Node;
    const parent = path[index + 1] as Node;
    // In the head of a `for`, a stored list's length only counts its items.
    if ('test' in parent && parent.test === node)
      return parent.type === 'ForStatement' ? followed.length === 0 : !onlyFails(parent);
    if (parent.type === 'LogicalExpression' && parent.left === node && path[index + 2]?.type === 'ExpressionStatement')
      return true;
    if (parent.type === 'ReturnStatement' || isFunction(parent)) return decidesBranch(callers);
    if (parent.type === 'VariableDeclarator') return isUsedSo(parent.id, path.slice(index + 1), callers, followed);
    const isOptional = parent.type === 'OptionalMemberExpression' && parent.optional && parent.object === node;
    if (isOptional) return true;
    const isPart = isMember(parent) && parent.object === node && /^(length|\d+|then)$/.test(nameOf(parent) ?? '');
    const isCalled = isAnyCall(parent) && (parent.callee === node || nameOf(parent.callee) === 'Boolean');
    if (!isPart && !isCalled && !PASSES_ON.test(parent.type)) return false;
  }
  return false;
}

function isUsedSo(holder: Node, outer: Node[], callers: Node[][], followed: Node[]): boolean {
  const names = descendants(holder).filter((node) => node.type === 'Identifier' && !followed.includes(node));
  return names.some((name) => {
    const { scope } = bindingIn(outer, nameOf(name) ?? '') ?? {};
    const uses = scope ? usesOf(nameOf(name) ?? '', outer.slice(outer.indexOf(scope))) : [];
    return uses.some((use) => use[0] !== name && reaches(use, 0, callers, [...followed, name]));
  });
}

/** `if (rows.length === 0) throw …` is an assertion. */
function onlyFails(branch: Node): boolean {
  if (branch.type !== 'IfStatement' || branch.alternate) return false;
  const { consequent } = branch;
  const last = consequent.type === 'BlockStatement' ? consequent.body.at(-1) : consequent;
  const call = last?.type === 'ExpressionStatement' && last.expression;
  return last?.type === 'ThrowStatement' || (call !== false && isAnyCall(call) && nameOf(call.callee) === 'fail');
}
