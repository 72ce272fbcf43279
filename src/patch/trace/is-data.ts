import type { Node } from '@babel/types';
import type { At } from '../source/source-file.js';
import { nameOf, unwrap } from '../source/syntax.js';

const TAKES_DATA = /^(to[A-Z]\w*|expect|goto|waitForURL|insertText|pressSequentially|includes|startsWith|endsWith)$/;
// On a page these take a selector first, and on a locator they do not.
const TAKES_DATA_LAST = /^(fill|type|press|selectOption|setInputFiles)$/;

/** Whether an expression ends up as a value that the test types, opens, compares or expects. */
export function isData({ source, node }: At): boolean {
  const parent = source.parentOf(node);
  if (!parent) return false;
  switch (parent.type) {
    case 'CallExpression': {
      const values: Node[] = parent.arguments.filter(
        (argument, index) => index === 0 || argument.type !== 'ObjectExpression',
      );
      const name = nameOf(parent.callee) ?? '';
      if (parent.callee === node) return isData({ source, node: parent });
      return values.includes(node) && (TAKES_DATA.test(name) || (TAKES_DATA_LAST.test(name) && values.at(-1) === node));
    }
    case 'BinaryExpression':
      return parent.operator !== '+' || isData({ source, node: parent });
    case 'TemplateLiteral':
    case 'ArrayExpression':
    case 'ObjectExpression':
    case 'ObjectProperty':
    case 'NewExpression':
      return isData({ source, node: parent });
    default:
      return unwrap(parent) !== parent && isData({ source, node: parent });
  }
}
