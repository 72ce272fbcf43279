import type { Node } from '@babel/types';
import { unwrap } from '../../syntax/nodes.js';
import type { Value } from './value.js';

/** How far each is followed. All can be circular, and real ones are a few steps deep. */
export const DEPTH = {
  calls: 3,
  handovers: 4,
  modules: 4,
  rewrites: 5,
  users: 6,
  classes: 8,
  text: 12,
  members: 16,
  names: 20,
};

/** The values that are being followed and have no answer yet, outermost first. */
export type Trail = readonly Value[];

/**
 * Narrows the definitions of a name that is met again inside one of them, as `row` is in `row = row.first()`. There it
 * holds what it was given just before, or at first, or a plain string. Trying all in every order would never end.
 */
export function withoutCircles(definitions: Value[], trail: Trail): Value[] {
  if (definitions.length < 2) return definitions;
  const entered = trail
    .map((value) => definitions.findIndex((definition) => isSame(definition, value)))
    .filter((index) => index >= 0);
  const last = entered.at(-1);
  if (last === undefined) return definitions;
  const before = entered.length < DEPTH.rewrites ? last - 1 : 0;
  return definitions.filter(
    ({ node }, index) => (index === 0 || index === before || isPlainString(node)) && !entered.includes(index),
  );
}

// The body of a function is another value for each call of it, as in `pick(pick(name))`.
const isSame = (a: Value, b: Value): boolean => unwrap(a.node) === unwrap(b.node) && lastCallOf(a) === lastCallOf(b);

const lastCallOf = ({ context }: Value): Node | undefined => [...context.calls.values()].at(-1)?.node;

const isPlainString = (node: Node): boolean =>
  node.type === 'StringLiteral' || (node.type === 'TemplateLiteral' && node.expressions.length === 0);
