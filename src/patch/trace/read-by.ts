import type { Node } from '@babel/types';
import { METHODS, type Method } from '../../selector/selenium/by.js';
import { nameOf, unwrap } from '../../syntax/nodes.js';

/** A locator of Selenium's as it is written: `By.id(argument)`, or `{ id: argument }`. */
export interface WrittenBy {
  method: Method;
  /** Where the method is named. */
  name: Node;
  argument: Node;
}

export function readBy(node: Node): WrittenBy | undefined {
  const [name, argument] = nameAndArgument(node);
  const method = METHODS.find((known) => known === (name?.type === 'StringLiteral' ? name.value : nameOf(name)));
  return method && name && argument ? { method, name, argument } : undefined;
}

function nameAndArgument(node: Node): (Node | undefined)[] {
  if (node.type === 'ObjectExpression') {
    const [only, another] = node.properties;
    return only?.type === 'ObjectProperty' && !only.computed && !another ? [only.key, only.value] : [];
  }
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression' || node.callee.computed) return [];
  return nameOf(unwrap(node.callee.object)) === 'By' ? [node.callee.property, node.arguments[0]] : [];
}

/** The expression that holds the string of a `By`, or the `By` of a condition such as `until.elementLocated`. */
export function wrappedBy(node: Node): Node | undefined {
  const isCondition =
    node.type === 'CallExpression' && /^(elements?Located|ableToSwitchToFrame)$/.test(nameOf(node.callee) ?? '');
  return isCondition ? node.arguments[0] : readBy(node)?.argument;
}
