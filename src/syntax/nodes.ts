import type { CallExpression, Class, Function as FunctionNode, NewExpression, Node } from '@babel/types';

export type Call = CallExpression | NewExpression;

export function isCall(node: Node | undefined): node is Call {
  return node?.type === 'CallExpression' || node?.type === 'NewExpression';
}

export type AnyCall = Extract<Node, { type: `${'' | 'Optional'}CallExpression` }>;

export const isAnyCall = (node: Node | undefined): node is AnyCall =>
  /^(Optional)?CallExpression$/.test(node?.type ?? '');

export const isMember = (
  node: Node | undefined,
): node is Extract<Node, { type: `${'' | 'Optional'}MemberExpression` }> =>
  node?.type === 'MemberExpression' || node?.type === 'OptionalMemberExpression';

export function isFunction(node: Node | undefined): node is FunctionNode {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/.test(
    node?.type ?? '',
  );
}

export function isClass(node: Node | undefined): node is Class {
  return node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';
}

/** The expression inside any casts and `Object.freeze`. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return unwrap(node.expression);
    case 'CallExpression':
      return nameOf(node.callee) === 'freeze' && node.arguments[0] ? unwrap(node.arguments[0]) : node;
    default:
      return node;
  }
}

/** The last name in `a`, `a.b` or `a['b']`, or the name of a key. */
export function nameOf(node: Node | null | undefined): string | undefined {
  switch (node?.type) {
    case 'Identifier':
      return node.name;
    case 'PrivateName':
      return `#${node.id.name}`;
    case 'StringLiteral':
    case 'NumericLiteral':
      return String(node.value);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return node.computed && !node.property.type.endsWith('Literal') ? undefined : nameOf(node.property);
    default:
      return undefined;
  }
}

/** The text of `a`, `a.b.c` or `this.a`. */
export function dottedName(written: Node): string | undefined {
  const node = unwrap(written);
  if (node.type === 'ThisExpression') return 'this';
  if (!isMember(node)) return node.type === 'Identifier' ? node.name : undefined;
  const owner = dottedName(node.object);
  const name = nameOf(node);
  return owner && name && `${owner}.${name}`;
}

/** The name by which a function is called. `parent` is the node that holds it. */
export function nameOfFunction(fn: Node, parent: Node | undefined): string | undefined {
  if (fn.type === 'FunctionDeclaration') return nameOf(fn.id);
  if ('key' in fn) return nameOf(fn.key);
  if (parent?.type === 'VariableDeclarator') return nameOf(parent.id);
  return parent && 'key' in parent ? nameOf(parent.key) : undefined;
}

/** The value of a property that is written out in an object literal. */
export function propertyOf(object: Node | undefined, name: string): Node | undefined {
  if (object?.type !== 'ObjectExpression') return undefined;
  const property = object.properties.findLast((entry) => entry.type === 'ObjectProperty' && nameOf(entry.key) === name);
  return property?.type === 'ObjectProperty' ? property.value : undefined;
}

/** Everything that a function can give. */
export function returnsOf(fn: FunctionNode): Node[] {
  if (fn.body.type !== 'BlockStatement') return [fn.body];
  return descendants(fn.body, isFunction).flatMap((node) =>
    node.type === 'ReturnStatement' ? (node.argument ?? []) : [],
  );
}

/** What a function gives, if it has one way of doing so. */
export function returnedBy(fn: FunctionNode): Node | undefined {
  const [only, ...others] = returnsOf(fn);
  return others.length === 0 ? only : undefined;
}

/** A node and all below it, parents first. The walk does not enter nodes that `stopAt` accepts. */
export function descendants(root: Node, stopAt?: (node: Node) => boolean): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    if (node === root || !stopAt?.(node)) for (const child of childrenOf(node)) nodes.push(child);
  }
  return nodes;
}

export function childrenOf(node: Node): Node[] {
  // This runs for every node of every file, and `flat` would take most of the time.
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (typeof value?.type === 'string') children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (typeof item?.type === 'string') children.push(item);
  }
  return children;
}

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;
