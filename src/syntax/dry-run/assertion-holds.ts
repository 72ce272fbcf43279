import type { Node } from '@babel/types';
import { equals, memberOf, not, operate, type Truth, truthOf, type Value } from './value.js';

/** Whether a matcher of `expect` accepts a value. `written` is the code of what it expects. */
export function assertionHolds(matcher: string, actual: Value, expected: Value, written: Node | undefined): Truth {
  switch (matcher) {
    case 'toEqual':
    case 'toStrictEqual':
      if (written?.type !== 'ArrayExpression') return equals(actual, expected);
      return written.elements.length === 0 && actual === 'filled' ? false : 'unknown';
    case 'toBe':
      return equals(actual, expected);
    case 'toHaveLength':
      return equals(memberOf(actual, 'length'), expected);
    case 'toBeLessThan':
      return truthOf(operate('<', actual, expected));
    case 'toBeUndefined':
      return equals(actual, 'undefined');
    case 'toBeDefined':
      return not(equals(actual, 'undefined'));
    case 'toBeNull':
      return equals(actual, null);
    case 'toBeTruthy':
      return truthOf(actual);
    case 'toBeFalsy':
      return not(truthOf(actual));
    default:
      return 'unknown';
  }
}
