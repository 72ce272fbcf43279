import type { CallExpression, Class, Node } from '@babel/types';
import type { Binding } from '../../syntax/find-binding.js';
import { descendants, isCall, isClass, isFunction, nameOf, propertyOf, returnsOf, unwrap } from '../../syntax/nodes.js';
import { DEPTH } from '../thresholds.js';
import { argumentFor } from './argument-for.js';
import { itemsOf } from './items-of.js';
import { memberOf, membersOf, moduleOf } from './member-of.js';
import { Memo } from './memo.js';
import { type At, findBinding } from './source-file.js';
import { moveTo, oneOf, shallow, type Value, valueAt, varying } from './value.js';

/** Follows an expression to the objects, classes, functions or literals that it can stand for. */
export function settle(value: Value, depth = 0): Value[] {
  if (depth > DEPTH.names) return [];
  const inner = { ...value, node: unwrap(value.node) };
  return follow(inner, depth + 1)?.flatMap((next) => settle(next, depth + 1)) ?? [inner];
}

/**
 * One step towards the definition of a name, member or call. It gives no values where the source does not tell, and
 * `undefined` for an expression that refers to nothing.
 */
export function follow(value: Value, depth = 0): Value[] | undefined {
  const { node } = value;
  const settled = (inner: Node): Value[] => settle({ ...value, node: inner }, depth + 1);
  switch (node.type) {
    case 'Identifier':
      return followName(value, node.name, depth);
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const objects = settled(node.object);
      const name = nameOf(node);
      if (name !== undefined)
        return oneOf(
          objects.flatMap((object) => memberOf(object, name, depth)),
          node,
        );
      const key = keyOf(settled(node.property));
      const named = key === undefined ? [] : objects.flatMap((object) => memberOf(object, key, depth));
      return varying(named.length > 0 ? named : objects.flatMap((object) => membersOf(object, depth)), node);
    }
    case 'ThisExpression':
      return followThis(value);
    case 'NewExpression':
      return nameOf(node.callee) === 'Map' ? undefined : settled(node.callee);
    case 'AwaitExpression':
      return moveTo(value, node.argument);
    case 'ConditionalExpression':
      return varying([...moveTo(value, node.consequent), ...moveTo(value, node.alternate)], node);
    case 'LogicalExpression':
      return varying([...moveTo(value, node.left), ...moveTo(value, node.right)], node);
    case 'CallExpression':
      return followCall(value, node, depth);
    default:
      return undefined;
  }
}

function keyOf([only, ...others]: Value[]): string | undefined {
  return others.length === 0 && only?.node.type === 'StringLiteral' ? only.node.value : undefined;
}

function followName(value: Value, name: string, depth: number): Value[] {
  const binding = findBinding(value, name);
  if (!binding) return [];
  const { declaration, scope } = binding;
  const along = (start: Value[], path: string[]): Value[] =>
    path.reduce(
      (values, key) =>
        values.flatMap((whole) => settle(whole, depth + 1)).flatMap((whole) => memberOf(whole, key, depth)),
      start,
    );
  const [first, ...rest] = binding.path;
  const bound = boundTo(value, binding, name, depth);
  if (first === undefined || declaration.type === 'RestElement') return bound;
  const isFixture = bound.length === 0 && isFunction(scope) && scope.params[0] === declaration;
  const found = isFixture ? oneOf(along(fixtureOf(value, first), rest), scope) : along(bound, binding.path);
  if (found.length > 0) return found;
  const fallback = descendants(declaration).find(
    (node) => node.type === 'AssignmentPattern' && nameOf(node.left) === name,
  );
  return fallback?.type === 'AssignmentPattern' ? varying(moveTo(value, fallback.right), scope) : [];
}

function followThis(value: Value): Value[] {
  const ancestors = value.source.ancestorsOf(value.node);
  const method = ancestors.findIndex(({ type }) =>
    /^(Object|Class|ClassPrivate)Method$|^Class(Private)?Property$/.test(type),
  );
  const owner =
    method < 0 ? undefined : ancestors.slice(method).find((node) => isClass(node) || node.type === 'ObjectExpression');
  return [...moveTo(value, owner), ...(isClass(owner) && !value.context.isShallow ? subclassesOf(value, owner) : [])];
}

const subclasses = new Memo<At[]>();

function subclassesOf(value: Value, base: Class): Value[] {
  const { context } = shallow(value);
  const extendsBase = (candidate: Value, steps: number): boolean =>
    isClass(candidate.node) &&
    steps < DEPTH.names &&
    moveTo({ ...candidate, context }, candidate.node.superClass)
      .flatMap((parent) => settle(parent))
      .some((parent) => parent.node === base || extendsBase(parent, steps + 1));
  const find = (): At[] =>
    context.sources
      .reachable(context.sites, value.source)
      .flatMap((source) => source.classes.map((node) => ({ source, node })))
      .filter((candidate) => extendsBase({ ...value, ...candidate }, 0));
  return subclasses.of(context.sites, base, find).map((subclass) => ({ ...value, ...subclass }));
}

function followCall(value: Value, node: CallExpression, depth: number): Value[] {
  const { callee } = node;
  const [argument] = node.arguments;
  if (nameOf(callee) === 'require' && argument?.type === 'StringLiteral') {
    return moduleOf(value, argument.value).flatMap((module) => {
      const assigned = memberOf(module, 'module.exports', depth);
      return assigned.length > 0 ? assigned : [module];
    });
  }
  const results = settle({ ...value, node: callee }, depth + 1).flatMap((target) => {
    // Reading a function that calls itself would never end.
    if (!isFunction(target.node) || value.context.calls.has(target.node)) return [];
    const calls = new Map([...target.context.calls, ...value.context.calls]).set(target.node, { ...value, node });
    return returnsOf(target.node).flatMap((result) =>
      moveTo({ ...target, context: { ...value.context, calls } }, result),
    );
  });
  if (results.length > 0 || callee.type !== 'MemberExpression') return oneOf(results, node);
  const object = { ...value, node: callee.object };
  if (nameOf(callee) === 'find') return itemsOf(object, depth);
  const maps = nameOf(callee) === 'get' ? settle(object, depth + 1) : [];
  return maps
    .flatMap((map) => (isCall(map.node) ? moveTo(map, map.node.arguments[0]) : []))
    .flatMap((entries) => itemsOf(entries, depth))
    .flatMap((entry) => memberOf(entry, '1', depth));
}

function boundTo(value: Value, { declaration, scope }: Binding, name: string, depth: number): Value[] {
  if (isFunction(scope))
    return value.context.isShallow ? [] : varying(argumentFor(value, scope, declaration, depth), scope);
  const parent = value.source.parentOf(declaration);
  if (parent?.type === 'ImportDeclaration') {
    const modules = moduleOf(value, parent.source.value);
    if (declaration.type === 'ImportNamespaceSpecifier') return modules;
    const exported = declaration.type === 'ImportSpecifier' ? nameOf(declaration.imported) : 'default';
    return modules.flatMap((module) =>
      exported === 'default' && module.node.type !== 'Program' ? [module] : memberOf(module, exported ?? '', depth),
    );
  }
  if (declaration.type !== 'VariableDeclarator') return scope.type === 'CatchClause' ? [] : moveTo(value, declaration);
  if (scope.type === 'ForOfStatement') return itemsOf({ ...value, node: scope.right }, depth);
  if (parent?.type === 'VariableDeclaration' && parent.kind === 'const') return moveTo(value, declaration.init);
  const writes = descendants(scope).flatMap((node) => {
    if (node.type === 'UpdateExpression' && nameOf(node.argument) === name) return [node];
    if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier' || node.left.name !== name) return [];
    return [node.operator === '=' ? node.right : node];
  });
  return oneOf(
    [declaration.init, ...writes].flatMap((written) => moveTo(value, written)),
    declaration,
  );
}

/** What the `test.extend` calls within reach hand over under a fixture's name. */
function fixtureOf(value: Value, name: string): Value[] {
  const { sources, sites } = value.context;
  return sources.reachable(sites, value.source).flatMap((source) =>
    source.callsOf('extend').flatMap(({ arguments: [fixtures] }) => {
      const definition = fixtures && propertyOf(unwrap(fixtures), name);
      if (!definition) return [];
      const made = definition.type === 'ArrayExpression' ? definition.elements[0] : definition;
      return moveTo(
        { ...valueAt({ source, node: definition }, sources, [], sites), needs: value.needs },
        made && handedOver(made),
      );
    }),
  );
}

function handedOver(made: Node): Node | undefined {
  if (!isFunction(made)) return made;
  const use = nameOf(made.params[1]);
  const call = descendants(made.body).find((node) => node.type === 'CallExpression' && nameOf(node.callee) === use);
  return call?.type === 'CallExpression' ? call.arguments[0] : undefined;
}
