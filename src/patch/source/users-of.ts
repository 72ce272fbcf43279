import type { Node } from '@babel/types';
import { endOf, isClass, nameOf, startOf, unwrap } from '../../syntax/nodes.js';
import { DEPTH } from '../thresholds.js';
import { follow, settle } from './follow.js';
import { type At, findBinding, type Holder } from './source-file.js';
import type { Sources } from './sources.js';
import type { Trail } from './trail.js';
import { shallow, type Value, valueAt } from './value.js';

/** The expressions that refer to a definition, in and below the folders of the files in `near`. */
export function usersOf(holder: Holder, sources: Sources, near: string[]): At[] {
  const holds = ({ source, node }: At): boolean =>
    source === holder.source && startOf(node) >= startOf(holder.node) && endOf(node) <= endOf(holder.node);
  const leadsThere = (value: Value, trail: Trail): boolean =>
    trail.length < DEPTH.users &&
    (follow(value, [...trail, value]) ?? []).some(
      (next) => holds(next) || (nameOf(next.node) === holder.name && leadsThere(next, [...trail, value])),
    );
  const inClass = holder.isMember && holder.source.ancestorsOf(holder.node).some(isClass);
  const files = new Set([holder.source, ...sources.mentioning(holder.name, [holder.source.file, ...near])]);
  return [...files].flatMap((source) => {
    const names = new Set([holder.name]);
    for (const node of source.nodes) {
      if (node.type === 'ImportSpecifier' && nameOf(node.imported) === holder.name) names.add(node.local.name);
    }
    return source.nodes
      .filter((node) => names.has(nameOf(node) ?? '') && isReference({ source, node }) && !holds({ source, node }))
      .map((node) => shallow(valueAt({ source, node }, sources)))
      .filter((value) => leadsThere(value, []) || (inClass && isOnFixture(value, holder.name)));
  });
}

/** Every mention in the same file of a variable, a parameter, or a field of `this`. */
export function mentionsOf({ source, node }: At): At[] {
  if (node.type === 'MemberExpression' && node.object.type === 'ThisExpression') {
    const same = source.nodes.filter(
      (other) => other.type === node.type && source.codeOf(other) === source.codeOf(node),
    );
    return same.map((other) => ({ source, node: other })).filter(isReference);
  }
  if (node.type !== 'Identifier') return [];
  const declaration = findBinding({ source, node }, node.name)?.declaration;
  return source.nodes
    .filter((other) => other.type === 'Identifier' && other.name === node.name)
    .map((other) => ({ source, node: other }))
    .filter((other) => isReference(other) && findBinding(other, node.name)?.declaration === declaration);
}

// Where the fixture that hands over a page object cannot be followed, the member's name has to do.
function isOnFixture(value: Value, name: string): boolean {
  if (value.node.type !== 'MemberExpression') return false;
  const object = unwrap(value.node.object);
  if (object.type !== 'Identifier' || object.name === 'page' || nameOf(value.node) !== name) return false;
  return (
    findBinding(value, object.name)?.declaration.type === 'ObjectPattern' &&
    settle({ ...value, node: object }).length === 0
  );
}

function isReference({ source, node }: At): boolean {
  const parent: Node | undefined = source.parentOf(node);
  if (!parent || (node.type !== 'Identifier' && !node.type.endsWith('MemberExpression'))) return false;
  if (/Specifier$|^TS(Type(?!Assertion)|Qualified|PropertySignature)/.test(parent.type)) return false;
  if (parent.type === 'AssignmentExpression' && parent.left === node) return false;
  if ('property' in parent && parent.property === node) return 'computed' in parent && parent.computed;
  return !('key' in parent && parent.key === node) && !('id' in parent && parent.id === node);
}
