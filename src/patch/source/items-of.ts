import type { Node } from '@babel/types';
import { isFunction, nameOf, unwrap } from '../../syntax/nodes.js';
import { follow, settle } from './follow.js';
import { membersOf } from './member-of.js';
import { findBinding } from './source-file.js';
import type { Trail } from './trail.js';
import { moveTo, type Value, varying } from './value.js';

const KEEPS_ITEMS = /^(filter|slice|reverse|toReversed|sort|toSorted)$/;

/** What a loop over a list can be given. An entry of `Object.entries` is its property, whose member `1` is the value. */
export function itemsOf(list: Value, trail: Trail): Value[] {
  const node = unwrap(list.node);
  const settled = (inner: Node | undefined): Value[] => moveTo(list, inner).flatMap((value) => settle(value, trail));
  if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
    const name = list.source.codeOf(node.callee);
    if (KEEPS_ITEMS.test(nameOf(node.callee) ?? '')) return itemsOf({ ...list, node: node.callee.object }, trail);
    if (name === 'Object.values')
      return varying(
        settled(node.arguments[0]).flatMap((whole) => membersOf(whole, trail)),
        node,
      );
    if (name === 'Object.entries') return varying(settled(node.arguments[0]).flatMap(propertiesOf), node);
  }
  // A rest parameter is followed straight to the arguments that it gathers.
  const binding = node.type === 'Identifier' ? findBinding(list, node.name) : undefined;
  if (isFunction(binding?.scope) && binding.declaration.type === 'RestElement')
    return varying(follow({ ...list, node }, [...trail, list]) ?? [], node);
  return varying(
    settled(node).flatMap((whole) => membersOf(whole, trail)),
    node,
  );
}

function propertiesOf(whole: Value): Value[] {
  return whole.node.type === 'ObjectExpression' ? whole.node.properties.flatMap((entry) => moveTo(whole, entry)) : [];
}
