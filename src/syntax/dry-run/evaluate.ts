import type { AssignmentExpression, Node } from '@babel/types';
import { namesIn } from '../find-binding.js';
import { type AnyCall, childrenOf, dottedName, isAnyCall, isFunction, isMember, nameOf, unwrap } from '../nodes.js';
import { readMatcherCall } from '../read-matcher-call.js';
import { assertionHolds } from './assertion-holds.js';
import { KEEPS_ITEMS } from './callbacks.js';
import { isList, isNullish, memberOf, not, operate, type Truth, truthOf, type Value } from './value.js';
import { type DryRun, either, forget, giving, onward, read, resumed, throwing, type Way, write } from './way.js';

/** The ways out of an expression, each with its value. */
export function evaluate(written: Node, way: Way, run: DryRun): Way[] {
  const node = unwrap(written);
  const atStep = run.atStep(node, way);
  if (atStep) return atStep;
  const after = (inner: Node, next: (way: Way) => Way[]): Way[] => onward(evaluate(inner, way, run), next);
  switch (node.type) {
    case 'BooleanLiteral':
    case 'NumericLiteral':
      return [giving(way, node.value)];
    case 'NullLiteral':
      return [giving(way, null)];
    case 'StringLiteral':
      return [giving(way, node.value && 'truthy')];
    case 'Identifier':
      return [giving(way, node.name === 'undefined' ? 'undefined' : read(way, node.name))];
    case 'MemberExpression':
    case 'OptionalMemberExpression': {
      const known = read(way, dottedName(node));
      if (known !== 'unknown') return [giving(way, known)];
      return together(childrenOf(node), way, run, (next, [owner = 'unknown']) => [
        giving(next, memberOf(owner, nameOf(node))),
      ]);
    }
    case 'AwaitExpression':
      // Whatever is waited for may fail for reasons of its own.
      return [throwing(way), ...settle(node.argument, way, run)];
    case 'UnaryExpression':
      return after(node.argument, (next) => [
        giving(next, node.operator === '!' ? not(truthOf(next.value)) : 'unknown'),
      ]);
    case 'BinaryExpression':
      return together([node.left, node.right], way, run, (next, [left = 'unknown', right = 'unknown']) => [
        giving(next, operate(node.operator, left, right)),
      ]);
    case 'LogicalExpression':
      return after(node.left, (next) =>
        either(
          goesOn(node.operator, next.value),
          () => evaluate(node.right, next, run),
          () => [next],
        ),
      );
    case 'ConditionalExpression':
      return after(node.test, (next) =>
        either(
          truthOf(next.value),
          () => evaluate(node.consequent, next, run),
          () => evaluate(node.alternate, next, run),
        ),
      );
    case 'AssignmentExpression':
      return evaluateAssignment(node, way, run);
    case 'UpdateExpression':
      return after(node.argument, (next) => {
        const value = operate(node.operator === '++' ? '+' : '-', next.value, 1);
        return [giving(assign(node.argument, giving(next, value)), node.prefix ? value : next.value)];
      });
    case 'CallExpression':
    case 'OptionalCallExpression':
      return evaluateCall(node, way, run);
    case 'ObjectExpression': {
      const parts = node.properties.map((entry) => (entry.type === 'ObjectProperty' ? entry.value : entry));
      const at = node.properties.findLastIndex(
        (entry) => entry.type === 'SpreadElement' || nameOf(entry.key) === 'pass',
      );
      return together(parts, way, run, (next, values) => [
        giving(next, at < 0 ? 'truthy' : { pass: values[at] as Value }),
      ]);
    }
    default:
      if (isFunction(node)) return [giving(way, 'truthy')];
      return together(childrenOf(node), way, run, (next) => [giving(next, kindOf(node))]);
  }
}

function kindOf(node: Node): Value {
  if (node.type === 'ArrayExpression') return 'list';
  if (node.type === 'NewExpression') return nameOf(node.callee) === 'Set' ? 'list' : 'truthy';
  return node.type === 'TemplateLiteral' && node.quasis.some(({ value }) => value.raw) ? 'truthy' : 'unknown';
}

function goesOn(operator: string, left: Value): Truth {
  if (operator === '??') return isNullish(left);
  return operator === '&&' ? truthOf(left) : not(truthOf(left));
}

/** Evaluates nodes in turn, and goes on with all their values. */
function together(
  nodes: Node[],
  way: Way,
  run: DryRun,
  next: (way: Way, values: Value[]) => Way[],
  values: Value[] = [],
): Way[] {
  const node = nodes[values.length];
  if (!node) return next(way, values);
  return onward(evaluate(node, way, run), (out) => together(nodes, out, run, next, [...values, out.value]));
}

/** Puts the value of `way` into `target`. `source` is the code that gave it. */
export function assign(target: Node, way: Way, source?: Node): Way {
  // A list with a second name can be emptied through either.
  const isAlias = isList(way.value) && source !== undefined && unwrap(source).type === 'Identifier';
  if (isAlias) return forget(way, [...namesIn(target), ...namesIn(source)]);
  if (target.type === 'Identifier') return write(way, target.name, way.value);
  const forgotten = forget(way, namesIn(target));
  if (target.type !== 'ObjectPattern' || source?.type !== 'ThisExpression') return forgotten;
  return target.properties.reduce(
    (next, entry) =>
      entry.type === 'ObjectProperty'
        ? assign(entry.value, giving(next, read(next, `this.${nameOf(entry.key)}`)))
        : next,
    forgotten,
  );
}

function evaluateAssignment({ left, right, operator }: AssignmentExpression, way: Way, run: DryRun): Way[] {
  const sign = operator.slice(0, -1);
  const old = read(way, dottedName(left));
  const store = (change: (value: Value) => Value): Way[] =>
    onward(evaluate(right, way, run), (next) => [assign(left, giving(next, change(next.value)), right)]);
  if (!sign) return store((value) => value);
  if (!['??', '||', '&&'].includes(sign)) return store((value) => operate(sign, old, value));
  return either(
    goesOn(sign, old),
    () => store((value) => value),
    () => [giving(way, old)],
  );
}

/** The ways out of a promise that is waited for, so that its callbacks run before the code goes on. */
export function settle(written: Node, way: Way, run: DryRun): Way[] {
  const node = unwrap(written);
  if (!isAnyCall(node) || !isMember(node.callee)) return evaluate(node, way, run);
  const name = nameOf(node.callee);
  const [first, second] = node.arguments;
  if (name === 'step' && isFunction(second)) return run.atStep(node, way) ?? run.call(second, way, 'unknown');
  if (dottedName(node.callee) === 'Promise.reject') return [throwing(way)];
  if (name !== 'catch' && name !== 'then') return evaluate(node, way, run);
  const [onValue, onError] = name === 'catch' ? [undefined, first] : [first, second];
  return [throwing(way), ...settle(node.callee.object, way, run)].flatMap((out) => {
    const handler = out.exit ? out.exit === 'throw' && onError : onValue;
    if (!handler) return [out];
    return isFunction(handler) ? run.call(handler, resumed(out), out.value) : [giving(resumed(out), 'unknown')];
  });
}

function evaluateCall(node: AnyCall, way: Way, run: DryRun): Way[] {
  const { callee, arguments: args } = node;
  const assertion = readMatcherCall(node);
  if (assertion?.subject) {
    return together([assertion.subject, ...args], way, run, (next, [actual = 'unknown', expected = 'unknown']) => {
      const holds = assertionHolds(assertion.name, actual, expected, args[0]);
      return asserting(assertion.isNot ? not(holds) : holds, next);
    });
  }
  const [name = '', fullName = ''] = [nameOf(callee), dottedName(callee)];
  const ways = together([isMember(callee) ? callee.object : callee, ...args], way, run, (next, [owner, ...values]) => {
    const [first = 'unknown'] = values;
    if (/^assert(\.ok)?$/.test(fullName)) return asserting(truthOf(first), next);
    if (/^(assert|expect)\.fail$/.test(fullName)) return asserting(false, next);
    if (skipsTest(node)) return [giving(next, 'unknown'), { ...next, exit: 'skip' }];
    if (fullName === 'String') return [giving(next, first === 'truthy' ? first : 'unknown')];
    if (fullName === 'Boolean') return [giving(next, truthOf(first))];
    if (owner && isList(owner) && isMember(callee)) return [afterListMethod(callee.object, name, giving(next, owner))];
    const lent = /^(console|JSON)\./.test(fullName) ? [] : args.filter((_, index) => isList(values[index] as Value));
    return [giving(forget(next, lent.flatMap(namesIn)), 'unknown')];
  });
  // Nobody waits for this handler, so what it keeps may come too late.
  const hasHandler = name === 'catch' || (name === 'then' && args.length > 1);
  return hasHandler ? ways.map((out) => (out.exit === 'throw' ? giving(resumed(out), 'unknown') : out)) : ways;
}

const asserting = (holds: Truth, way: Way): Way[] =>
  either(
    holds,
    () => [giving(way, 'unknown')],
    () => [throwing(way)],
  );

function afterListMethod(list: Node, method: string, way: Way): Way {
  if (method === 'map') return way;
  if (/^(push|unshift|add)$/.test(method)) return giving(assign(list, giving(way, 'filled')), 'unknown');
  return giving(KEEPS_ITEMS.test(method) ? way : forget(way, namesIn(list)), 'unknown');
}

/** Whether a call is `test.skip()` or its kind, after which a throw fails no test. */
export function skipsTest(node: Node): boolean {
  if (!isAnyCall(node) || !isMember(node.callee) || !/^(skip|fixme|fail)$/.test(nameOf(node.callee) ?? ''))
    return false;
  return nameOf(node.callee) !== 'fail' || /test|info/i.test(nameOf(node.callee.object) ?? 'test');
}
