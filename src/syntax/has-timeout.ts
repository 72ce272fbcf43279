import type { Node } from '@babel/types';
import { bindingIn } from './find-binding.js';
import { descendants, isFunction, isMember, nameOf, unwrap } from './nodes.js';

/** Whether the statement of a call gives it a `timeout`. One that a custom matcher only passes on is not its own. */
export function hasTimeout(path: Node[], isInMatcher = false): boolean {
  const statement = path.findIndex((node) => node.type.endsWith('Statement') || isFunction(node));
  return path
    .slice(0, Math.max(0, statement))
    .flatMap((node) => (node.type === 'CallExpression' ? node.arguments : []))
    .flatMap((argument) => (isFunction(argument) ? [] : descendants(argument, isFunction)))
    .some(
      (node) =>
        node.type === 'ObjectProperty' &&
        nameOf(node.key) === 'timeout' &&
        !(isInMatcher && isPassedOn(node.value, path)),
    );
}

/** Whether a value comes from the matcher's `this` or its parameters, and from nowhere else. */
function isPassedOn(written: Node, path: Node[]): boolean {
  const node = unwrap(written);
  if (isMember(node)) return isPassedOn(node.object, path);
  if (node.type === 'LogicalExpression') return isPassedOn(node.left, path) && isPassedOn(node.right, path);
  if (node.type !== 'Identifier') return node.type === 'ThisExpression';
  const { declaration, scope } = bindingIn(path, node.name) ?? {};
  if (!declaration || descendants(declaration).some(({ type }) => type === 'NumericLiteral')) return false;
  if (declaration.type !== 'VariableDeclarator') return isFunction(scope);
  return Boolean(declaration.init && isPassedOn(declaration.init, path));
}
