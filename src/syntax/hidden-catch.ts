import type { Node } from '@babel/types';
import { errorHandlingOf } from './error-handling-of.js';
import { childrenOf, isAnyCall, isFunction, isMember, nameOf, nameOfFunction, returnsOf } from './nodes.js';

/**
 * Whether a function between two frames catches the failure. One that only returns a promise, as
 * `(name) => open(name).catch(ignore)` does, is no longer on the stack after an `await`. It is looked for by its name,
 * in the files of the frames.
 */
export function hasHiddenCatch(paths: Node[][]): boolean {
  const programs = [...new Set(paths.flatMap((path) => path.at(-1) ?? []))];
  const running = paths.flatMap((path) => path.filter(isFunction));
  const called = paths.slice(1).flatMap((path) => nameOf(path.find(isAnyCall)?.callee) ?? []);
  const ran = paths.flatMap((path) =>
    path.flatMap((node, at) => (isFunction(node) && nameOfFunction(node, path[at + 1])) || []),
  );
  const hidden = called.filter((name) => !ran.includes(name));
  const catches = (path: Node[]): boolean => {
    const [node, parent] = path as [Node, Node | undefined];
    const isWanted = isFunction(node) && hidden.includes(nameOfFunction(node, parent) ?? '') && !running.includes(node);
    if (isWanted)
      return returnsOf(node).some((result) => errorHandlingOf(startOfChain(pathDown(path, result))) === 'swallowed');
    return childrenOf(node).some((child) => catches([child, ...path]));
  };
  return hidden.length > 0 && programs.some((program) => catches([program]));
}

function pathDown(path: Node[], target: Node): Node[] {
  const [node] = path as [Node];
  const holds = ({ start, end }: Node): boolean =>
    (start ?? 0) <= (target.start ?? 0) && (end ?? 0) >= (target.end ?? 0);
  const child = node === target ? undefined : childrenOf(node).find(holds);
  return child ? pathDown([child, ...path], target) : path;
}

/** From `a().then(b).catch(c)` down to `a()`. */
function startOfChain(path: Node[]): Node[] {
  const [node] = path;
  if (!isAnyCall(node) || !isMember(node.callee) || !/^(then|catch|finally)$/.test(nameOf(node.callee) ?? ''))
    return path;
  return startOfChain([node.callee.object, node.callee, ...path]);
}
