import type { Node } from '@babel/types';
import { namesIn } from '../find-binding.js';
import {
  childrenOf,
  descendants,
  dottedName,
  isAnyCall,
  isFunction,
  isMember,
  nameOf,
  nameOfFunction,
} from '../nodes.js';
import { changedBy } from './callbacks.js';
import { isLoop } from './execute.js';

const PAUSE = /^(sleep|delay|pause|wait|backoff|waitForTimeout|setTimeout)$/;

/**
 * The nodes of a function that do what `step` does: itself, its copies, and calls of the function from within. There
 * are none if a loop around it tries something else each time. `around` leads from the step to the function and beyond.
 */
export function repeatsOf(step: Node, around: Node[], root: Node): Node[] {
  const inside = around.slice(0, around.indexOf(root));
  const nodes = descendants(root);
  const copies = nodes.filter((node) => node.type === step.type && shapeOf(node) === shapeOf(step));
  const name = nameOfFunction(root, around[inside.length + 1]);
  const recursions = nodes
    .filter(isAnyCall)
    .filter(({ callee }) => name && [name, `this.${name}`].includes(dottedName(callee) ?? ''));
  const loop = inside.findLast(isLoop);
  const isRepeatedWhole = copies.length > 1 || recursions.length > 0;
  const repeated = isRepeatedWhole ? nodes : descendants(loop ?? step);
  const passedAnew = (isFunction(root) ? root.params : []).flatMap((param, index) =>
    namesIn(param).filter((own) => recursions.some((call) => nameOf(call.arguments[index]) !== own)),
  );
  const varying = varyingIn(repeated, passedAnew);
  const work = [step, ...repeated.filter((node) => node.type === 'AwaitExpression').map(({ argument }) => argument)];
  const varies = work.some((node) => !(recursions as Node[]).includes(node) && mentions(node, varying));
  return varies ? [] : [...copies, ...recursions];
}

/** The names that may stand for something else the next time that `nodes` run. */
function varyingIn(nodes: Node[], given: string[]): Set<string> {
  const items = nodes.flatMap((node) =>
    node.type === 'ForOfStatement' || node.type === 'ForInStatement' ? descendants(node.left) : [],
  );
  const fields = nodes.flatMap((node) => {
    const target = node.type === 'AssignmentExpression' ? node.left : node.type === 'UpdateExpression' && node.argument;
    return (target && dottedName(target)) || [];
  });
  const varying = new Set([...given, ...fields, ...items.flatMap(namesIn), ...nodes.flatMap(changedBy)]);
  const declarators = nodes.filter((node) => node.type === 'VariableDeclarator');
  for (const { id, init } of declarators.sort((one, other) => (one.start ?? 0) - (other.start ?? 0))) {
    if (init && mentions(init, varying)) for (const name of namesIn(id)) varying.add(name);
  }
  return varying;
}

/** A longer pause or timeout does not make it another attempt. */
function mentions(node: Node, names: Set<string>): boolean {
  if (isAnyCall(node) && PAUSE.test(nameOf(node.callee) ?? '')) return false;
  if (node.type === 'ObjectProperty') return nameOf(node.key) !== 'timeout' && mentions(node.value, names);
  if (names.has(dottedName(node) ?? '')) return true;
  return (isMember(node) && !node.computed ? [node.object] : childrenOf(node)).some((child) => mentions(child, names));
}

const shapeOf = (node: Node): string =>
  JSON.stringify(node, (key, value: unknown) =>
    /^(start|end|loc|extra)$/.test(key) ? undefined : typeof value === 'bigint' ? String(value) : value,
  );

/** The names of what a loop counts up to, or down from. */
export function limitsOf(loop: Node): string[] {
  const head = childrenOf(loop).filter((child) => !('body' in loop) || child !== loop.body);
  const operands = head
    .flatMap((part) => descendants(part))
    .flatMap((node): Node[] => {
      if (node.type === 'BinaryExpression') return /^[<>+-]=?$/.test(node.operator) ? [node.left, node.right] : [];
      if (node.type === 'VariableDeclarator') return node.init ? [node.init] : [];
      return node.type === 'UpdateExpression' ? [node.argument] : [];
    });
  return operands.flatMap((operand) => dottedName(operand) ?? []);
}
