import type { Function as FunctionNode, Loop, Node, SwitchStatement, TryStatement } from '@babel/types';
import { namesIn } from '../find-binding.js';
import { assign, evaluate, settle } from './evaluate.js';
import { blurred, truthOf, type Value } from './value.js';
import { type DryRun, either, forget, giving, inScope, keyOf, onward, resumed, throwing, type Way } from './way.js';

export const isLoop = (node: Node): node is Loop => /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);

/** The ways out of a statement. `label` is the one that stands before it. */
export function execute(node: Node | null | undefined, from: Way, run: DryRun, label?: string): Way[] {
  const way = giving(from, 'undefined');
  if (!node) return [way];
  if (isLoop(node)) return inScope(node, way, run, (inside) => executeLoop(node, inside, run, label));
  switch (node.type) {
    case 'Program':
    case 'BlockStatement':
      return inScope(node, way, run, (inside) => inTurn(node.body, inside, run));
    case 'ExpressionStatement':
      return execute(node.expression, way, run);
    case 'VariableDeclaration':
      return inTurn(node.declarations, way, run);
    case 'VariableDeclarator':
      return onward(node.init ? evaluate(node.init, way, run) : [way], (next) => [
        giving(assign(node.id, next, node.init ?? undefined), 'undefined'),
      ]);
    case 'IfStatement':
      return onward(evaluate(node.test, way, run), (next) =>
        either(
          truthOf(next.value),
          () => execute(node.consequent, next, run),
          () => execute(node.alternate, next, run),
        ),
      );
    case 'ReturnStatement':
      return onward(node.argument ? settle(node.argument, way, run) : [way], (next) => [{ ...next, exit: 'return' }]);
    case 'ThrowStatement':
      return onward(evaluate(node.argument, way, run), (next) => [throwing(next)]);
    case 'BreakStatement':
    case 'ContinueStatement':
      return [{ ...way, exit: node.type === 'BreakStatement' ? 'break' : 'continue', label: node.label?.name }];
    case 'LabeledStatement':
      return execute(node.body, way, run, node.label.name).map((out) =>
        out.label === node.label.name ? resumed(out) : out,
      );
    case 'TryStatement':
      return executeTry(node, way, run);
    case 'SwitchStatement':
      return onward(evaluate(node.discriminant, way, run), (next) => executeSwitch(node, next, run));
    default:
      return onward(evaluate(node, way, run), (next) => [giving(next, 'undefined')]);
  }
}

/** The ways out of a function, each with what it returns. */
export function executeFunction(fn: FunctionNode, way: Way, run: DryRun, argument: Value): Way[] {
  const ways = inScope(fn, way, run, (inside) => {
    const given = fn.params[0] ? assign(fn.params[0], giving(inside, argument)) : inside;
    return fn.body.type === 'BlockStatement' ? execute(fn.body, given, run) : settle(fn.body, given, run);
  });
  return ways.map((out) => (out.exit === 'return' ? resumed(out) : out));
}

const inTurn = (nodes: Node[], way: Way, run: DryRun): Way[] =>
  nodes.reduce((ways, node) => onward(ways, (next) => execute(node, next, run)), [way]);

const afterBreak = (way: Way): Way => (way.exit === 'break' && !way.label ? resumed(way) : way);

function executeTry({ block, handler, finalizer }: TryStatement, way: Way, run: DryRun): Way[] {
  const caught = [throwing(way), ...execute(block, way, run)].flatMap((out) => {
    if (out.exit !== 'throw' || !handler) return [out];
    return inScope(handler, resumed(out), run, (inside) =>
      execute(handler.body, handler.param ? assign(handler.param, inside) : inside, run),
    );
  });
  return caught.flatMap((out) =>
    onward(execute(finalizer, resumed(out), run), ({ names, hasFailed }) => [{ ...out, names, hasFailed }]),
  );
}

function executeSwitch({ cases }: SwitchStatement, way: Way, run: DryRun): Way[] {
  const entered = cases.flatMap((_, index) =>
    inTurn(
      cases.slice(index).flatMap(({ consequent }) => consequent),
      way,
      run,
    ),
  );
  return [...entered.map(afterBreak), ...(cases.every(({ test }) => test) ? [way] : [])];
}

function executeLoop(loop: Loop, way: Way, run: DryRun, label: string | undefined): Way[] {
  const round = (from: Way): Way[] =>
    execute(loop.body, from, run).map((out) =>
      out.exit === 'continue' && (!out.label || out.label === label) ? resumed(out) : out,
    );
  const leave = (from: Way): Way[] => [{ ...from, exit: 'break' }];
  if (loop.type === 'ForOfStatement' || loop.type === 'ForInStatement') {
    const item = loop.left.type === 'VariableDeclaration' ? loop.left.declarations[0]?.id : loop.left;
    return repeat(run, evaluate(loop.right, way, run), (from) => [
      ...leave(from),
      ...round(forget(from, namesIn(item))),
    ]);
  }
  const tested = (from: Way): Way[] =>
    onward(loop.test ? evaluate(loop.test, from, run) : [giving(from, true)], (next) =>
      either(
        truthOf(next.value),
        () => round(next),
        () => leave(next),
      ),
    );
  const entered = run.atLoop(loop, way);
  if (loop.type !== 'ForStatement')
    return repeat(run, loop.type === 'WhileStatement' ? [entered] : round(entered), tested);
  return repeat(run, execute(loop.init, entered, run), (from) =>
    onward(tested(from), (next) => execute(loop.update, next, run)),
  );
}

/** Goes round until no round brings anything new. */
function repeat({ highestCount }: DryRun, starts: Way[], round: (way: Way) => Way[]): Way[] {
  const ways = new Map(starts.map((way) => [keyOf(way), way]));
  for (const way of ways.values()) {
    for (const out of way.exit ? [] : round(way)) {
      const names = Object.entries(out.names).map(([name, value]) => [name, blurred(value, highestCount)] as const);
      const next = { ...out, names: Object.fromEntries(names) };
      ways.set(keyOf(next), next);
    }
  }
  return [...ways.values()].filter(({ exit }) => exit).map(afterBreak);
}
