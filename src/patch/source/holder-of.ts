import type { Node } from '@babel/types';
import { isCall, isFunction, nameOf, unwrap } from '../../syntax/nodes.js';
import type { At } from './source-file.js';

/** The variable, field, property or function under whose name other code reaches an expression. */
export interface Holder extends At {
  name: string;
  /** Whether it is reached as `owner.name`. */
  isMember: boolean;
}

export function holderOf({ source, node }: At): Holder | undefined {
  for (const holder of [node, ...source.ancestorsOf(node)]) {
    const key = keyOf(holder);
    const name = nameOf(key);
    if (name === undefined || name === 'constructor') continue;
    // An option such as `{ name: 'Save' }` is nobody's way in.
    const object = holder.type === 'ObjectProperty' ? source.parentOf(holder) : undefined;
    const call = object && source.parentOf(object);
    if (isCall(call) && unwrap(call) === call) continue;
    const isMember = key?.type === 'MemberExpression' || 'key' in holder || holder.type === 'TSEnumMember';
    return { source, node: holder, name, isMember };
  }
  return undefined;
}

function keyOf(node: Node): Node | null | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if ('key' in node) return node.key;
  return (node.type === 'VariableDeclarator' || node.type === 'TSEnumMember' || isFunction(node)) && 'id' in node
    ? node.id
    : undefined;
}
