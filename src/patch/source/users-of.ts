import { endOf, isClass, startOf } from '../../syntax/nodes.js';
import { isReference, References } from './references.js';
import { type At, findBinding, type Holder } from './source-file.js';
import type { Sources } from './sources.js';

/** The expressions that refer to a definition, in and below the folders of the files in `near`. */
export function usersOf(holder: Holder, sources: Sources, near: string[]): At[] {
  const holds = ({ source, node }: At): boolean =>
    source === holder.source && startOf(node) >= startOf(holder.node) && endOf(node) <= endOf(holder.node);
  sources.searchNear(near);
  sources.searchNear([holder.source.file]);
  const known = References.to(holder, sources);
  // Where the fixture that hands over a page object cannot be followed, the member's name has to do.
  const inClass = holder.isMember && holder.source.ancestorsOf(holder.node).some(isClass);
  const users = known.into(holder.source).flatMap(({ user, target }) => (holds(target) ? user : []));
  const distinct = new Map([...users, ...(inClass ? known.onFixtures : [])].map((user) => [user.node, user]));
  return [...distinct.values()].filter((user) => !holds(user));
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
