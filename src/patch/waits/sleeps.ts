import type { Node } from '@babel/types';
import { descendants, isCall, nameOf } from '../../syntax/nodes.js';
import { statementOf } from '../beside.js';
import type { At } from '../source/source-file.js';

/** The calls of the sleeps right before or right after the statement of a call, past any that await nothing. */
export function sleepsBeside(call: At, side: 'before' | 'after'): At[] {
  const { source } = call;
  const statement = statementOf(call);
  const block = statement && source.parentOf(statement);
  if (block?.type !== 'BlockStatement') return [];
  const body: Node[] = side === 'after' ? block.body : block.body.toReversed();
  const sleeps: At[] = [];
  for (const next of body.slice(body.indexOf(statement as Node) + 1)) {
    const node = sleepIn(next);
    if (node) sleeps.push({ source, node });
    else if (descendants(next).some(({ type }) => type === 'AwaitExpression')) break;
  }
  return sleeps;
}

function sleepIn(statement: Node): Node | undefined {
  const awaited = statement.type === 'ExpressionStatement' && statement.expression;
  const call = awaited && awaited.type === 'AwaitExpression' ? awaited.argument : undefined;
  if (!isCall(call) || call.arguments.length !== 1) return undefined;
  const name = nameOf(call.callee) ?? '';
  const isTimer =
    name === 'Promise' &&
    descendants(call)
      .filter(isCall)
      .slice(1)
      .map(({ callee }) => nameOf(callee))
      .join() === 'setTimeout';
  const isHelper = /^(sleep|delay|wait|pause|setTimeout)$/.test(name) && call.arguments[0]?.type === 'NumericLiteral';
  return name === 'waitForTimeout' || isTimer || isHelper ? call : undefined;
}
