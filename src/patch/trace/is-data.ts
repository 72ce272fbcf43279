import type { CallExpression, Node } from '@babel/types';
import { descendants, isFunction, nameOf, unwrap } from '../../syntax/nodes.js';
import { settle } from '../source/follow.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { DEPTH } from '../source/trail.js';
import { mentionsOf } from '../source/users-of.js';
import { shallow, valueAt } from '../source/value.js';

const TAKES_DATA =
  /^(to[A-Z]\w*|expect|goto|waitForURL|insertText|pressSequentially|includes|startsWith|endsWith|sendKeys|(deep)?([sS]trict)?[eE]qual)$/;
// On a page these take a selector first, and on a locator they do not.
const TAKES_DATA_LAST = /^(fill|type|press|selectOption|setInputFiles)$/;

/** Whether an expression ends up as a value that the test types, opens, compares or expects, here or in a helper. */
export function isData({ source, node }: At, sources: Sources, handovers = 0): boolean {
  const parent = source.parentOf(node);
  if (!parent || handovers > DEPTH.handovers) return false;
  const isParentData = (): boolean => isData({ source, node: parent }, sources, handovers);
  const holdsData = (name: At): boolean => mentionsOf(name).some((mention) => isData(mention, sources, handovers + 1));
  switch (parent.type) {
    case 'CallExpression': {
      if (parent.callee === node) return isParentData();
      const parameters = parametersFor({ source, node: parent }, node, sources);
      return parameters.length > 0 ? parameters.some(holdsData) : takesAsData(parent, node);
    }
    case 'VariableDeclarator':
      return parent.init === node && holdsData({ source, node: parent.id });
    case 'BinaryExpression':
      return parent.operator !== '+' || isParentData();
    case 'MemberExpression':
      return parent.object === node && /^(to(Lower|Upper)Case|trim)$/.test(nameOf(parent) ?? '') && isParentData();
    case 'TemplateLiteral':
    case 'ArrayExpression':
    case 'ObjectExpression':
    case 'ObjectProperty':
    case 'NewExpression':
      return isParentData();
    default:
      return unwrap(parent) !== parent && isParentData();
  }
}

function takesAsData(call: CallExpression, node: Node): boolean {
  const values: Node[] = call.arguments.filter(
    (argument, index) => index === 0 || argument.type !== 'ObjectExpression',
  );
  const name = nameOf(call.callee) ?? '';
  return values.includes(node) && (TAKES_DATA.test(name) || (TAKES_DATA_LAST.test(name) && values.at(-1) === node));
}

/** The plain parameters that get an argument, where the call is to one of the project's own functions. */
function parametersFor({ source, node: call }: At<CallExpression>, argument: Node, sources: Sources): At[] {
  const index = (call.arguments as Node[]).indexOf(argument);
  if (argument.type === 'ObjectExpression') return [];
  return settle(shallow(valueAt({ source, node: call.callee }, sources))).flatMap((callee) => {
    const parameter = isFunction(callee.node) ? callee.node.params[index] : undefined;
    const name = parameter && descendants(parameter).find(({ type }) => type === 'Identifier');
    return name ? [{ source: callee.source, node: name }] : [];
  });
}
