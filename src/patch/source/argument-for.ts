import type { Function as FunctionNode, Node } from '@babel/types';
import { type Call, isCall, isClass, nameOf } from '../../syntax/nodes.js';
import { settle } from './follow.js';
import { itemsOf } from './items-of.js';
import { Memo } from './memo.js';
import { type At, holderOf } from './source-file.js';
import type { Trail } from './trail.js';
import { DEPTH } from './trail.js';
import { moveTo, shallow, type Value, valueAt, varying } from './value.js';

type Caller = Value & At<Call>;

/** What a parameter was given: by the call on the run's stack or, where that call has returned, by any call. */
export function argumentFor(value: Value, fn: FunctionNode, parameter: Node, trail: Trail): Value[] {
  const index = (fn.params as Node[]).indexOf(parameter);
  const outer = value.source.parentOf(fn);
  if (index === 0 && isCall(outer) && outer.callee.type === 'MemberExpression') {
    if (/^(forEach|map|flatMap)$/.test(nameOf(outer.callee) ?? ''))
      return itemsOf({ ...value, node: outer.callee.object }, trail);
  }
  const known = value.context.calls.get(fn) ?? callerOnStack(value, fn);
  const written = parameter.type === 'TSParameterProperty' ? parameter.parameter : parameter;
  return (known ? [known] : earlierCallers(value, fn)).flatMap((call) => {
    const given = { ...call, needs: value.needs };
    const { arguments: all } = call.node;
    if (written.type === 'RestElement') return all.slice(index).flatMap((argument) => moveTo(given, argument));
    // Past a spread, there is no telling which argument is which.
    if (all.slice(0, index + 1).some(({ type }) => type === 'SpreadElement')) return [given];
    if (all[index]) return moveTo(given, all[index]);
    return moveTo(value, written.type === 'AssignmentPattern' ? written.right : undefined);
  });
}

function callerOnStack(value: Value, fn: FunctionNode): Caller | undefined {
  const { sources, callers } = value.context;
  const name = isConstructor(fn) ? 'super' : holderOf({ ...value, node: fn })?.name;
  for (const [index, location] of callers.entries()) {
    const call = sources.callAt(location, (node) => {
      const source = sources.open(location.file);
      return (
        calleeName(node) === name || (source !== undefined && leadsTo(fn, valueAt({ source, node }, sources), node))
      );
    });
    if (call)
      return { ...call, context: { ...value.context, callers: callers.slice(index + 1), calls: new Map() }, needs: [] };
  }
  return undefined;
}

const earlier = new Memo<At<Call>[]>();

// A constructor's argument lives on in a field, and a function's in the closure that it returns.
function earlierCallers(value: Value, fn: FunctionNode): Caller[] {
  const { sources, sites, hops = 0 } = value.context;
  const owner = isConstructor(fn) ? value.source.ancestorsOf(fn).find(isClass) : undefined;
  const name = owner ? nameOf(owner.id) : holderOf({ ...value, node: fn })?.name;
  if (!name || hops >= DEPTH.calls) return [];
  const context = { sources, sites, callers: [], calls: new Map(), hops: hops + 1 };
  const mayCall = (node: Call): boolean => node.type === 'NewExpression' || calleeName(node) === 'super';
  const find = (): At<Call>[] => {
    if (sites.some((site) => sources.callAt(site, (call) => calleeName(call) === name))) return [];
    const running = sites
      .flatMap((site) => sources.callAt(site) ?? [])
      .flatMap((call) => call.source.testAround(call.node) ?? []);
    return sources
      .reachable(sites, value.source)
      .flatMap((source) =>
        (owner ? source.calls.filter(mayCall) : source.callsOf(name)).map((node) => ({ source, node })),
      )
      .filter((call) => !isInOtherTest(call, running) && leadsTo(fn, { ...call, context, needs: [] }, call.node));
  };
  const callers = earlier.of(sites, fn, find).map((call): Caller => ({ ...call, context, needs: [] }));
  return callers.length > 1 ? (varying(callers, fn) as Caller[]) : callers;
}

function isInOtherTest({ source, node }: At, running: Node[]): boolean {
  const test = running.length > 0 ? source.testAround(node) : undefined;
  return test !== undefined && !running.includes(test);
}

const callees = new Memo<At[]>();

function leadsTo(fn: FunctionNode, at: Value, { callee }: Call): boolean {
  const isSuper = callee.type === 'Super';
  const named = isSuper ? at.source.ancestorsOf(callee).find(isClass)?.superClass : callee;
  const reaches = (target: Value, depth: number): boolean => {
    if (!isClass(target.node)) return target.node === fn;
    const own = target.node.body.body.find(isConstructor);
    return own ? own === fn : depth < DEPTH.classes && settled(moveTo(target, target.node.superClass), depth + 1);
  };
  const settled = (values: Value[], depth: number): boolean =>
    values.flatMap((value) => settle(value)).some((target) => reaches(target, depth));
  // Without this, looking for a function's callers could ask for its callers.
  const start = shallow(at);
  return callees
    .of(at.context.sites, callee, () => moveTo(start, named).flatMap((value) => settle(value)))
    .some(({ source, node }) => reaches({ ...start, source, node }, 0));
}

const isConstructor = (node: Node): boolean => node.type === 'ClassMethod' && node.kind === 'constructor';
const calleeName = ({ callee }: Call): string | undefined => (callee.type === 'Super' ? 'super' : nameOf(callee));
