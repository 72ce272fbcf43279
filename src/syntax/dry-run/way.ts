import type { Function as FunctionNode, Node } from '@babel/types';
import { namesDeclaredIn } from '../find-binding.js';
import type { Truth, Value } from './value.js';

/** One way that the code may have taken up to a point. */
export interface Way {
  /** Only the names in here are followed. */
  names: Readonly<Record<string, Value>>;
  /** The step has failed on the way. */
  hasFailed: boolean;
  /** Of the latest expression, or what is returned. */
  value: Value;
  /** How it is leaving the code around it. `skip` ends the test with no failure. */
  exit?: 'throw' | 'return' | 'break' | 'continue' | 'skip';
  label?: string;
}

/** What the parts of one dry run share. */
export interface DryRun {
  /** The ways out of a node that is the step, or `undefined` for any other node. */
  atStep(node: Node, way: Way): Way[] | undefined;
  /** The way into a loop. */
  atLoop(loop: Node, way: Way): Way;
  /** How far the counters of loops are followed. */
  highestCount: number;
  /** Names that a callback may change at any time. */
  unsteady: ReadonlySet<string>;
  call(fn: FunctionNode, way: Way, argument: Value): Way[];
}

export const giving = (way: Way, value: Value): Way => ({ ...way, value });

export const throwing = (way: Way): Way => ({ ...way, exit: 'throw', value: 'truthy' });

export const resumed = ({ names, hasFailed, value }: Way): Way => ({ names, hasFailed, value });

export const read = ({ names }: Way, name: string | undefined): Value =>
  name !== undefined && Object.hasOwn(names, name) ? (names[name] as Value) : 'unknown';

export const write = (way: Way, name: string, value: Value): Way =>
  Object.hasOwn(way.names, name) ? { ...way, names: { ...way.names, [name]: value } } : way;

export const forget = (way: Way, names: string[]): Way =>
  names.reduce((next, name) => write(next, name, 'unknown'), way);

export const keyOf = ({ names, hasFailed, value, exit, label }: Way): string =>
  JSON.stringify([names, hasFailed, value, exit, label]);

/** Takes further each way that is not leaving. Ways that meet again become one. */
export function onward(ways: Way[], next: (way: Way) => Way[]): Way[] {
  const all = ways.flatMap((way) => (way.exit ? [way] : next(way)));
  return all.length > 1 ? [...new Map(all.map((way) => [keyOf(way), way])).values()] : all;
}

export const either = (truth: Truth, yes: () => Way[], no: () => Way[]): Way[] => [
  ...(truth === false ? [] : yes()),
  ...(truth === true ? [] : no()),
];

/** Runs `inside` with the names that `scope` declares, and then brings back those that they hid. */
export function inScope(scope: Node, way: Way, run: DryRun, inside: (way: Way) => Way[]): Way[] {
  const own = namesDeclaredIn(scope).filter((name) => !run.unsteady.has(name));
  if (own.length === 0) return inside(way);
  const withOwn = (names: Way['names'], given: [string, Value][]): Way['names'] =>
    Object.fromEntries([...Object.entries(names).filter(([name]) => !own.includes(name)), ...given]);
  const hidden = Object.entries(way.names).filter(([name]) => own.includes(name));
  const fresh = own.map((name): [string, Value] => [name, 'unknown']);
  return inside({ ...way, names: withOwn(way.names, fresh) }).map((out) => ({
    ...out,
    names: withOwn(out.names, hidden),
  }));
}
