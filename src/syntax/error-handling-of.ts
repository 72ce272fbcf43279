import type { Node } from '@babel/types';
import { afterCatch, type ErrorHandling } from './dry-run/after-catch.js';
import { skipsTest } from './dry-run/evaluate.js';
import { bindingIn } from './find-binding.js';
import { childrenOf, isAnyCall, isFunction, isMember, nameOf } from './nodes.js';
import { isCombinator } from './path-to.js';
import { readMatcherCall } from './read-matcher-call.js';

/**
 * Rule "swallowed failure": what the code around a call does with its failure, as far as one frame shows it. `isNot`
 * is given if the frame is a custom matcher's.
 */
export function errorHandlingOf(path: Node[], isNot?: boolean, followed: Node[] = []): ErrorHandling {
  const handlings: ErrorHandling[] = [];
  let isAwaited = false;
  for (const [index, node] of path.entries()) {
    const parent = path[index + 1];
    const grandparent = path[index + 2];
    // A callback runs inside the call that it is passed to; any other function's callers are frames of their own.
    if (!parent || (isFunction(node) && !isAnyCall(parent))) break;
    if (discards(parent, node)) return 'swallowed';
    if (catches(parent, node, grandparent)) handlings.push(afterCatch(path, parent, isNot));
    const matcher = isAnyCall(parent) && node === parent.callee ? readMatcherCall(parent) : undefined;
    if (matcher?.retries) {
      // `poll` asks again for another value, but lets an error through.
      if (matcher.name === 'toPass') handlings.push(matcher.isNot ? 'swallowed' : 'retried');
      isAwaited = false;
    }
    isAwaited ||= node.type === 'AwaitExpression';
    if (isAwaited) continue;
    const holder = holderOf(node, parent);
    if (holder) return worstOf([...handlings, handlingLater(holder, path.slice(index + 1), isNot, followed)]);
    // A function that is given the promise itself is there to catch or to race it.
    const isHandedOver = isAnyCall(parent) && node !== parent.callee && isAnyCall(node);
    if (isHandedOver && !passesFailureOn(parent.callee)) return 'swallowed';
  }
  return worstOf(handlings);
}

const OF_WEBDRIVER =
  /^(wait|frame|switchFrame|dragAndDrop|execute|execute(Async)?Script|ableToSwitchToFrame|element(Is(Visible|Enabled|Selected)|Text\w+))$/;

/** Whether a function waits for the promise that it is given, and fails with it. */
function passesFailureOn(callee: Node): boolean {
  const name = nameOf(callee) ?? '';
  return (
    /^(all|expect|expectAsync|soft)$/.test(name) || (isMember(callee) && (OF_WEBDRIVER.test(name) || isAction(callee)))
  );
}

/** One of the calls after `driver.actions()`. */
function isAction(callee: Node): boolean {
  const earlier = isMember(callee) && isAnyCall(callee.object) && callee.object.callee;
  return earlier && (nameOf(earlier) === 'actions' || isAction(earlier));
}

export const worstOf = (handlings: ErrorHandling[]): ErrorHandling =>
  (['swallowed', 'retried'] as const).find((handling) => handlings.includes(handling)) ?? 'thrown';

const EXPECTS_FAILURE = /^(rejects|rejected(With)?|isRejected|throwsAsync)$/;

function discards(parent: Node, node: Node): boolean {
  if (isAnyCall(parent))
    return (node !== parent.callee && isCombinator(parent)) || EXPECTS_FAILURE.test(nameOf(parent.callee) ?? '');
  return isMember(parent) && node === parent.object && EXPECTS_FAILURE.test(nameOf(parent) ?? '');
}

/** Whether `parent` takes the failure, and does not simply throw it again. */
function catches(parent: Node, node: Node, grandparent: Node | undefined): boolean {
  if (parent.type === 'TryStatement') {
    const isCaught = node === parent.block && parent.handler && swallows(parent.handler.body);
    return Boolean(isCaught || (node !== parent.finalizer && parent.finalizer && leaves(parent.finalizer)));
  }
  if (!isMember(parent) || node !== parent.object) return false;
  const name = nameOf(parent);
  const handler = isAnyCall(grandparent) && grandparent.arguments[name === 'catch' ? 0 : name === 'then' ? 1 : -1];
  return Boolean(handler && (!isFunction(handler) || swallows(handler.body)));
}

/** The variable, field or list in which `parent` puts a promise for later. */
function holderOf(node: Node, parent: Node): Node | undefined {
  if (parent.type === 'VariableDeclarator') return node === parent.init ? parent.id : undefined;
  if (parent.type === 'AssignmentExpression') return node === parent.right ? parent.left : undefined;
  if (!isAnyCall(parent) || !isMember(parent.callee) || nameOf(parent.callee) !== 'push') return undefined;
  return node === parent.callee ? undefined : parent.callee.object;
}

/** `outer` starts at the code that fills the holder. Only a variable can be followed, and a field counts as handled. */
function handlingLater(holder: Node, outer: Node[], isNot: boolean | undefined, followed: Node[]): ErrorHandling {
  if (holder.type !== 'Identifier') return isMember(holder) ? 'swallowed' : 'thrown';
  if (followed.includes(holder)) return 'thrown';
  const { declaration, scope } = bindingIn(outer, holder.name) ?? {};
  // A parameter or an import is someone else's, who may do anything with it.
  if (declaration?.type !== 'VariableDeclarator' || !scope) return 'swallowed';
  const uses = usesOf(holder.name, outer.slice(outer.indexOf(scope))).filter(([use]) => use !== holder);
  return worstOf(uses.map((use) => errorHandlingOf(use, isNot, [...followed, holder])));
}

/** The path to each mention of a name in the block at the start of `outer`. */
export function usesOf(name: string, outer: Node[]): Node[][] {
  const [node] = outer;
  if (!node) return [];
  if (node.type === 'Identifier') return node.name === name ? [outer] : [];
  return childrenOf(node).flatMap((child) => usesOf(name, [child, ...outer]));
}

/** A handler lets the failure through only if it ends by throwing, and has no other way out. */
const swallows = (body: Node): boolean =>
  body.type !== 'BlockStatement' || body.body.at(-1)?.type !== 'ThrowStatement' || leaves(body);

const leaves = (node: Node): boolean =>
  /^(Return|Break|Continue)Statement$/.test(node.type) ||
  skipsTest(node) ||
  (!isFunction(node) && childrenOf(node).some(leaves));
