import type { CallExpression, Class, Node } from '@babel/types';
import type { Binding } from '../../syntax/find-binding.js';
import { descendants, isCall, isClass, isFunction, nameOf, returnsOf, unwrap } from '../../syntax/nodes.js';
import { argumentFor } from './argument-for.js';
import { fixtureOf } from './fixture-of.js';
import { itemsOf } from './items-of.js';
import { memberOf, membersOf, moduleOf } from './member-of.js';
import { Memo } from './memo.js';
import { type At, findBinding } from './source-file.js';
import { DEPTH, type Trail, withoutCircles } from './trail.js';
import { moveTo, oneOf, shallow, type Value, varying } from './value.js';

/** Follows an expression to the objects, classes, functions or literals that it can stand for. */
export function settle(value: Value, trail: Trail = []): Value[] {
  if (trail.length > DEPTH.names) return [];
  const inner = { ...value, node: unwrap(value.node) };
  const inside = [...trail, inner];
  return follow(inner, inside)?.flatMap((next) => settle(next, inside)) ?? [inner];
}

/**
 * One step towards the definition of a name, member or call. It gives no values where the source does not tell, and
 * `undefined` for an expression that refers to nothing. `trail` ends with the value itself.
 */
export function follow(value: Value, trail: Trail): Value[] | undefined {
  const definitions = definitionsOf(value, trail);
  return definitions && withoutCircles(definitions, trail);
}

function definitionsOf(value: Value, trail: Trail): Value[] | undefined {
  const { node } = value;
  const settled = (inner: Node): Value[] => settle({ ...value, node: inner }, trail);
  switch (node.type) {
    case 'Identifier':
      return followName(value, node.name, trail);
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const objects = settled(node.object);
      const name = nameOf(node);
      if (name !== undefined)
        return oneOf(
          objects.flatMap((object) => memberOf(object, name, trail)),
          node,
        );
      const key = keyOf(settled(node.property));
      const named = key === undefined ? [] : objects.flatMap((object) => memberOf(object, key, trail));
      return varying(named.length > 0 ? named : objects.flatMap((object) => membersOf(object, trail)), node);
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
      return followCall(value, node, trail);
    default:
      return undefined;
  }
}

function keyOf([only, ...others]: Value[]): string | undefined {
  return others.length === 0 && only?.node.type === 'StringLiteral' ? only.node.value : undefined;
}

function followName(value: Value, name: string, trail: Trail): Value[] {
  const binding = findBinding(value, name);
  if (!binding) return [];
  const { declaration, scope } = binding;
  const along = (start: Value[], path: string[]): Value[] =>
    path.reduce(
      (values, key) => values.flatMap((whole) => settle(whole, trail)).flatMap((whole) => memberOf(whole, key, trail)),
      start,
    );
  const [first, ...rest] = binding.path;
  const bound = boundTo(value, binding, name, trail);
  if (first === undefined || declaration.type === 'RestElement') return bound;
  const isFixture = bound.length === 0 && isFunction(scope) && scope.params[0] === declaration;
  const found = isFixture
    ? oneOf(along(fixtureOf(value, first, scope, trail), rest), scope)
    : along(bound, binding.path);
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

function followCall(value: Value, node: CallExpression, trail: Trail): Value[] {
  const { callee } = node;
  const [argument] = node.arguments;
  if (nameOf(callee) === 'require' && argument?.type === 'StringLiteral') {
    return moduleOf(value, argument.value).flatMap((module) => {
      const assigned = memberOf(module, 'module.exports', trail);
      return assigned.length > 0 ? assigned : [module];
    });
  }
  const results = settle({ ...value, node: callee }, trail).flatMap((target) => {
    // Reading a function that calls itself would never end.
    if (!isFunction(target.node) || value.context.calls.has(target.node)) return [];
    const calls = new Map([...target.context.calls, ...value.context.calls]).set(target.node, { ...value, node });
    return returnsOf(target.node).flatMap((result) =>
      moveTo({ ...target, context: { ...value.context, calls } }, result),
    );
  });
  if (results.length > 0 || callee.type !== 'MemberExpression') return oneOf(results, node);
  const object = { ...value, node: callee.object };
  if (nameOf(callee) === 'find') return itemsOf(object, trail);
  const maps = nameOf(callee) === 'get' ? settle(object, trail) : [];
  return maps
    .flatMap((map) => (isCall(map.node) ? moveTo(map, map.node.arguments[0]) : []))
    .flatMap((entries) => itemsOf(entries, trail))
    .flatMap((entry) => memberOf(entry, '1', trail));
}

function boundTo(value: Value, { declaration, scope }: Binding, name: string, trail: Trail): Value[] {
  if (isFunction(scope)) {
    const { isShallow, calls } = value.context;
    return isShallow && !calls.has(scope) ? [] : varying(argumentFor(value, scope, declaration, trail), scope);
  }
  const parent = value.source.parentOf(declaration);
  if (parent?.type === 'ImportDeclaration') {
    const modules = moduleOf(value, parent.source.value);
    if (declaration.type === 'ImportNamespaceSpecifier') return modules;
    const exported = declaration.type === 'ImportSpecifier' ? nameOf(declaration.imported) : 'default';
    return modules.flatMap((module) =>
      exported === 'default' && module.node.type !== 'Program' ? [module] : memberOf(module, exported ?? '', trail),
    );
  }
  if (declaration.type !== 'VariableDeclarator') return scope.type === 'CatchClause' ? [] : moveTo(value, declaration);
  if (scope.type === 'ForOfStatement') return itemsOf({ ...value, node: scope.right }, trail);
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
