import type { Node } from '@babel/types';
import { isAnyCall, isMember, nameOf } from './nodes.js';

/** A call such as `expect(subject).not.toBe(1)`. */
export interface MatcherCall {
  name: string;
  isNot: boolean;
  /** Missing for `expect.poll`, which is given a function that fetches it. */
  subject: Node | undefined;
  /** It calls its function again and again: `toPass` and `poll`. */
  retries: boolean;
}

export function readMatcherCall(node: Node): MatcherCall | undefined {
  if (!isAnyCall(node) || !isMember(node.callee)) return undefined;
  const { object } = node.callee;
  const isNot = isMember(object) && nameOf(object) === 'not';
  const start = isNot ? object.object : object;
  const name = nameOf(node.callee);
  if (!name || !isAnyCall(start)) return undefined;
  const maker = isAnyCall(start.callee) ? nameOf(start.callee.callee) : nameOf(start.callee);
  const isPoll = maker === 'poll' && isMember(start.callee) && name.startsWith('to');
  // An extended `expect` may go by any name.
  const isExpect =
    /expect|^(soft|configure)$/i.test(maker ?? '') || (start.callee.type === 'Identifier' && /^to[A-Z]/.test(name));
  if (!isPoll && !isExpect && name !== 'toPass') return undefined;
  return { name, isNot, subject: isPoll ? undefined : start.arguments[0], retries: isPoll || name === 'toPass' };
}
