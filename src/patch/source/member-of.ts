import type { Class, Node, Statement } from '@babel/types';
import { descendants, isClass, isFunction, nameOf, returnedBy } from '../../syntax/nodes.js';
import { settle } from './follow.js';
import { Memo } from './memo.js';
import type { Trail } from './trail.js';
import { DEPTH } from './trail.js';
import { moveTo, oneOf, type Value } from './value.js';

/** What an object, array, enum, class or module holds under a name. A class stands for its instances too. */
export function memberOf(whole: Value, name: string, trail: Trail): Value[] {
  const { node } = whole;
  const within = (inner: Node | null | undefined): Value[] =>
    inheritedBy(whole, inner, trail).flatMap((value) => memberOf(value, name, [...trail, whole]));
  if (isClass(node)) return firstOf([() => classMember(whole, node, name), () => within(node.superClass)]);
  switch (node.type) {
    case 'ObjectExpression':
      return firstOf(
        node.properties.toReversed().map((entry) => (): Value[] => {
          if (entry.type === 'SpreadElement') return within(entry.argument);
          return nameOf(entry.key) === name && !entry.computed ? moveTo(whole, heldBy(entry)) : [];
        }),
      );
    case 'ArrayExpression':
      return moveTo(whole, node.elements[Number(name)]);
    case 'ObjectProperty':
      return name === '1' ? moveTo(whole, node.value) : [];
    case 'TSEnumDeclaration':
      return moveTo(whole, node.members.find(({ id }) => nameOf(id) === name)?.initializer);
    case 'TSModuleDeclaration':
      return node.body?.type === 'TSModuleBlock' ? exported(whole, node.body.body, name, trail) : [];
    case 'Program':
      return exported(whole, node.body, name, trail);
    default:
      return [];
  }
}

/** Everything that an object, array or enum holds. */
export function membersOf(whole: Value, trail: Trail): Value[] {
  const { node } = whole;
  const held = (entry: Node | null, value: Node | null | undefined): Value[] =>
    entry?.type === 'SpreadElement'
      ? inheritedBy(whole, entry.argument, trail).flatMap((inner) => membersOf(inner, [...trail, whole]))
      : moveTo(whole, value);
  if (node.type === 'ArrayExpression') return node.elements.flatMap((element) => held(element, element));
  if (node.type === 'TSEnumDeclaration') return node.members.flatMap(({ initializer }) => moveTo(whole, initializer));
  return node.type === 'ObjectExpression' ? node.properties.flatMap((entry) => held(entry, heldBy(entry))) : [];
}

/** What a spread or an `extends` brings in, other than what is being searched already. */
function inheritedBy(whole: Value, written: Node | null | undefined, trail: Trail): Value[] {
  const inside = [...trail, whole];
  return moveTo(whole, written)
    .flatMap((value) => settle(value, inside))
    .filter(({ node }) => !inside.some((searched) => searched.node === node));
}

export function moduleOf(from: Value, specifier: string): Value[] {
  const source = from.context.sources.imported(from.source, specifier);
  return source ? [{ ...from, source, node: source.root }] : [];
}

function heldBy(member: Node): Node | null | undefined {
  if (isFunction(member)) return 'kind' in member && member.kind === 'get' ? returnedBy(member) : member;
  const holdsValue =
    member.type === 'ObjectProperty' || member.type === 'ClassProperty' || member.type === 'ClassPrivateProperty';
  return holdsValue ? member.value : undefined;
}

function classMember(whole: Value, node: Class, name: string): Value[] {
  const declared = node.body.body.filter((member) => 'key' in member && nameOf(member.key) === name).map(heldBy);
  const assigned = assignmentsIn(whole, node).map((inner) => {
    if (inner.type === 'TSParameterProperty') {
      const parameter = inner.parameter.type === 'Identifier' ? inner.parameter : inner.parameter.left;
      return nameOf(parameter) === name ? parameter : undefined;
    }
    if (inner.type !== 'AssignmentExpression' || inner.left.type !== 'MemberExpression') return undefined;
    return inner.left.object.type === 'ThisExpression' && nameOf(inner.left) === name ? inner.right : undefined;
  });
  return oneOf(
    [...declared, ...assigned].flatMap((held) => moveTo(whole, held)),
    node,
  );
}

const assignments = new Memo<Node[]>();

const assignmentsIn = ({ source }: Value, node: Class): Node[] =>
  assignments.of(source, node, () =>
    descendants(node.body, isClass).filter(({ type }) => /^(TSParameterProperty|AssignmentExpression)$/.test(type)),
  );

function exported(module: Value, body: Statement[], name: string, trail: Trail): Value[] {
  const from = (specifier: string, inner: string): Value[] =>
    trail.filter(({ node }) => node.type === 'Program').length > DEPTH.modules
      ? []
      : moduleOf(module, specifier).flatMap((other) =>
          inner === 'default' && other.node.type !== 'Program' ? [other] : memberOf(other, inner, [...trail, module]),
        );

  function exportedBy(statement: Statement): Value[] {
    if (statement.type === 'ExportDefaultDeclaration')
      return name === 'default' ? moveTo(module, statement.declaration) : [];
    if (statement.type === 'ExpressionStatement') return assignedBy(statement.expression);
    if (statement.type !== 'ExportNamedDeclaration') return [];
    const { declaration, specifiers, source } = statement;
    if (declaration?.type === 'VariableDeclaration')
      return moveTo(module, declaration.declarations.find(({ id }) => nameOf(id) === name)?.init);
    if (declaration) return 'id' in declaration && nameOf(declaration.id) === name ? moveTo(module, declaration) : [];
    const specifier = specifiers.find((entry) => nameOf(entry.exported) === name);
    if (specifier?.type !== 'ExportSpecifier') return specifier && source ? moduleOf(module, source.value) : [];
    return source ? from(source.value, nameOf(specifier.local) ?? '') : moveTo(module, specifier.local);
  }

  function assignedBy(expression: Node): Value[] {
    if (expression.type !== 'AssignmentExpression') return [];
    const target = module.source.codeOf(expression.left);
    const value = moveTo(module, expression.right);
    if (target === `exports.${name}` || target === `module.exports.${name}`) return value;
    if (target !== 'module.exports') return [];
    if (name === target || name === 'default') return value;
    return inheritedBy(module, expression.right, trail).flatMap((whole) => memberOf(whole, name, [...trail, module]));
  }

  const starred = body.filter((statement) => statement.type === 'ExportAllDeclaration');
  return firstOf([
    () => body.flatMap(exportedBy),
    ...starred.map(
      ({ source }) =>
        (): Value[] =>
          from(source.value, name),
    ),
  ]);
}

function firstOf(searches: (() => Value[])[]): Value[] {
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}
