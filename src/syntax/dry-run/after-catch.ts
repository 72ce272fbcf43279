import type { Node } from '@babel/types';
import { isFunction, isMember, nameOf, unwrap } from '../nodes.js';
import { callbacksOf, unsteadyIn } from './callbacks.js';
import { execute, executeFunction } from './execute.js';
import { limitsOf, repeatsOf } from './repeats.js';
import { truthOf } from './value.js';
import { type DryRun, giving, read, throwing, type Way } from './way.js';

const MOST_NODES = 10_000; // Visits in one dry run, a few tenths of a second. Code that needs more is unknown.
const HIGHEST_COUNT = 60; // A counter is followed this far, which is more than anyone's number of attempts.
const ATTEMPTS = [1, 3]; // Tried for a loop's limit that the function does not show: the edge, and a usual one.

/** What a piece of code does with a failure. One that is `retried` is thrown if it happens every time. */
export type ErrorHandling = 'thrown' | 'retried' | 'swallowed';

/**
 * What becomes of a failure that `catcher`, a node of `path`, catches. The function is run dry, down every branch
 * that cannot be ruled out, and each way on which the step failed must end in a throw. `isNot` is given for a custom
 * matcher, which also fails by what it returns.
 */
export function afterCatch(path: Node[], catcher: Node, isNot: boolean | undefined): ErrorHandling {
  const start = path.slice(0, path.indexOf(catcher)).findLastIndex(isFunction) + 1;
  const around = path.slice(start);
  const step = stepIn(around);
  const root = rootIn(around);
  if (!step || !root) return 'swallowed';
  const unsteady = unsteadyIn(root);
  const isMatcher = isNot !== undefined && root === outermostFunction(path);
  const fails = ({ exit, value }: Way): boolean =>
    exit === 'throw' ||
    (isMatcher && !exit && typeof value === 'object' && value !== null && truthOf(value.pass) === isNot);
  const surelyFails = (scenario: Scenario): boolean => {
    const ways = waysOutOf(root, { ...scenario, unsteady }, isMatcher ? { 'this.isNot': isNot } : {});
    return ways?.every((way) => !way.hasFailed || fails(way)) === true;
  };
  const failing = (way: Way): Way => throwing({ ...way, hasFailed: true });

  let isReached = false;
  const failsAnyTime: Scenario = {
    atStep(node, way) {
      isReached ||= node === step;
      return node === step ? [failing(way), giving(way, 'unknown')] : undefined;
    },
    atLoop: (_, way) => way,
    highestCount: 0,
  };
  if (surelyFails(failsAnyTime)) return isReached ? 'thrown' : 'swallowed';

  const repeats = new Set(repeatsOf(step, around, root));
  const failsEveryTime = (attempts: number): Scenario => ({
    atStep: (node, way) => (node === step || (way.hasFailed && repeats.has(node)) ? [failing(way)] : undefined),
    highestCount: HIGHEST_COUNT,
    atLoop(loop, way) {
      const open = around.includes(loop) ? limitsOf(loop).filter((name) => read(way, name) === 'unknown') : [];
      const limits = open.filter((name) => !unsteady.has(name)).map((name) => [name, attempts] as const);
      return { ...way, names: { ...way.names, ...Object.fromEntries(limits) } };
    },
  });
  const isRetried =
    isReached && repeats.size > 0 && ATTEMPTS.every((attempts) => surelyFails(failsEveryTime(attempts)));
  return isRetried ? 'retried' : 'swallowed';
}

type Scenario = Pick<DryRun, 'atStep' | 'atLoop' | 'highestCount'>;

/** The expression whose promise fails. */
function stepIn(around: Node[]): Node | undefined {
  const step = around.find((node, index) => {
    const parent = around[index + 1];
    if (isMember(parent)) return node === parent.object && /^(catch|then)$/.test(nameOf(parent) ?? '');
    return isFunction(parent) || /^Await|^Assignment|Statement$|Declarator$/.test(parent?.type ?? '');
  });
  return step && unwrap(step);
}

/** The function around, or the one around that if it only waits for it as a `test.step`. */
function rootIn(around: Node[]): Node | undefined {
  return around.find((node, index) => {
    const waiting = around[index + 2];
    const isInOrder = waiting?.type === 'AwaitExpression' && callbacksOf(waiting.argument).includes(node);
    return node.type === 'Program' || (isFunction(node) && !isInOrder);
  });
}

/** The function that a path lies in, not counting callbacks. */
export const outermostFunction = (path: Node[]): Node | undefined =>
  path.find((node, index) => isFunction(node) && !/CallExpression$/.test(path[index + 1]?.type ?? ''));

/** Gives `undefined` if there are too many ways to follow. */
function waysOutOf(root: Node, given: Omit<DryRun, 'call'>, names: Way['names']): Way[] | undefined {
  let visits = 0;
  const run: DryRun = {
    ...given,
    atStep: (node, way) => (++visits > MOST_NODES ? [] : given.atStep(node, way)),
    call: (fn, way, argument) => executeFunction(fn, way, run, argument),
  };
  const way: Way = { names, hasFailed: false, value: 'unknown' };
  const ways = isFunction(root) ? run.call(root, way, 'unknown') : execute(root, way, run);
  return visits > MOST_NODES ? undefined : ways;
}
