import type { Function as FunctionNode, Node } from '@babel/types';
import { type Binding, findBinding } from './find-binding.js';
import { holderOf } from './holder-of.js';
import { memberOf, membersOf, moduleOf } from './member-of.js';
import type { At } from './source-file.js';
import { type Call, descendants, isCall, isClass, isFunction, nameOf, returnedBy, unwrap } from './syntax.js';
import { moveTo, type Value, varying } from './value.js';

// Definitions can be circular. Real ones are a few steps deep.
const MAX_DEPTH = 16;

/** Follows an expression to the objects, classes, functions or literals that it can stand for. */
export function settle(value: Value, depth = 0): Value[] {
  if (depth > MAX_DEPTH) return [];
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
    case 'Identifier': {
      const binding = findBinding(value, node.name);
      if (!binding) return [];
      return binding.path.reduce(
        (values, key) =>
          values.flatMap((whole) => settle(whole, depth + 1)).flatMap((whole) => memberOf(whole, key, depth)),
        boundTo(value, binding, node.name, depth),
      );
    }
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const objects = settled(node.object);
      const name = nameOf(node);
      if (name !== undefined) return objects.flatMap((object) => memberOf(object, name, depth));
      return varying(objects.flatMap(membersOf), node);
    }
    case 'ThisExpression': {
      const ancestors = value.source.ancestorsOf(node);
      const method = ancestors.find((ancestor) =>
        /^(Object|Class|ClassPrivate)Method$|^Class(Private)?Property$/.test(ancestor.type),
      );
      const owners = method ? ancestors.slice(ancestors.indexOf(method)) : [];
      return moveTo(
        value,
        owners.find((owner) => isClass(owner) || owner.type === 'ObjectExpression'),
      );
    }
    case 'NewExpression':
      return settled(node.callee);
    case 'ConditionalExpression':
      return varying([...moveTo(value, node.consequent), ...moveTo(value, node.alternate)], node);
    case 'CallExpression': {
      const [argument] = node.arguments;
      if (nameOf(node.callee) === 'require' && argument?.type === 'StringLiteral') {
        return moduleOf(value, argument.value).flatMap((module) => {
          const assigned = memberOf(module, 'module.exports', depth);
          return assigned.length > 0 ? assigned : [module];
        });
      }
      return settled(node.callee).flatMap((callee) => {
        if (!isFunction(callee.node)) return [];
        const calls = new Map(value.context.calls).set(callee.node, { ...value, node });
        return moveTo({ ...callee, context: { ...value.context, calls } }, returnedBy(callee.node));
      });
    }
    default:
      return undefined;
  }
}

function boundTo(value: Value, { declaration, scope }: Binding, name: string, depth: number): Value[] {
  if (isFunction(scope)) return varying(argumentFor(value, scope, declaration, depth), scope);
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
  const values = [declaration.init, ...writes].flatMap((written) => moveTo(value, written));
  return values.length > 1 ? varying(values, declaration) : values;
}

function itemsOf(list: Value, depth: number): Value[] {
  return varying(settle(list, depth + 1).flatMap(membersOf), list.node);
}

function argumentFor(value: Value, fn: FunctionNode, parameter: Node, depth: number): Value[] {
  const index = (fn.params as Node[]).indexOf(parameter);
  const outer = value.source.parentOf(fn);
  if (
    index === 0 &&
    isCall(outer) &&
    outer.callee.type === 'MemberExpression' &&
    /^(forEach|map)$/.test(nameOf(outer.callee) ?? '')
  ) {
    return itemsOf({ ...value, node: outer.callee.object }, depth);
  }
  const call = value.context.calls.get(fn) ?? callerOf(value, fn);
  if (!call || call.node.arguments.slice(0, index + 1).some(({ type }) => type === 'SpreadElement')) return [];
  const argument = call.node.arguments[index];
  if (argument) return moveTo({ ...call, needs: value.needs }, argument);
  return moveTo(value, parameter.type === 'AssignmentPattern' ? parameter.right : undefined);
}

function callerOf(value: Value, fn: FunctionNode): (Value & At<Call>) | undefined {
  const { sources, callers } = value.context;
  const isConstructor = fn.type === 'ClassMethod' && fn.kind === 'constructor';
  const name = isConstructor ? 'super' : holderOf({ ...value, node: fn })?.name;
  for (const [index, location] of callers.entries()) {
    const source = sources.open(location.file);
    if (!source) continue;
    const context = { sources, callers: callers.slice(index + 1), calls: new Map() };
    const node = source.callAt(location, ({ callee }) => {
      if ((callee.type === 'Super' ? 'super' : nameOf(callee)) === name) return true;
      const targets = settle({ source, node: callee, context: { ...context, callers: [] }, needs: [] });
      return targets.some(
        (target) => target.node === fn || (isConstructor && isClass(target.node) && target.node.body.body.includes(fn)),
      );
    });
    if (node) return { source, node, context, needs: [] };
  }
  return undefined;
}
