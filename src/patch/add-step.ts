import type { Node } from '@babel/types';
import { toLiteral } from '../selector/literal.js';
import { entersFrame, isFactory, partsOf, toCalls } from '../selector/playwright/calls.js';
import { endOf, propertyOf, startOf, unwrap } from '../syntax/nodes.js';
import { beside } from './beside.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { pageAt } from './rewrite/page-at.js';
import type { At } from './source/source-file.js';
import type { MethodCall } from './trace/trace-chain.js';

type Step = At<MethodCall>;

export function addHandler(step: Step, selector: string, heal: Traced): Edit | undefined {
  const page = wholePageAt(heal);
  const control = page && toCalls(partsOf(selector), step.source.quote, page)?.join('.');
  if (!control) return undefined;
  return beside(step, 'before', `await ${page}.addLocatorHandler(${page}.${control}, (control) => control.click())`);
}

/** `x.selectOption(name)` becomes `x.click()` and a click on the option. What names the option stays as it is written, unless that is its value. */
export function toTwoClicks(step: Step, label: string | undefined, heal: Traced): Edit[] | undefined {
  const { source, node } = step;
  const page = pageAt(heal.segments, heal.segments.at(-1)?.receiver);
  const at = isFactory(heal.finding.chain.at(-1)?.method) ? 0 : 1;
  const given = node.arguments[at] && unwrap(node.arguments[at]);
  const name = given?.type === 'ObjectExpression' ? propertyOf(given, 'label') : given;
  // The result of `selectOption` may be used, and a frame's options are not the page's.
  const isStatement = source.parentOf(source.parentOf(node) ?? node)?.type === 'ExpressionStatement';
  if (!page || !name || !isStatement || partsOf(heal.finding.selector).some(entersFrame)) return undefined;
  const isWrittenOut = label !== undefined && name.type === 'StringLiteral';
  const exactly = label === undefined || isWrittenOut ? ', exact: true' : '';
  const words = (isWrittenOut ? toLiteral(label, source.quote) : source.codeOf(name)) + exactly;
  const option = `getByRole(${toLiteral('option', source.quote)}, { name: ${words} })`;
  const second = beside(step, 'after', `await ${page}.${option}.click()`);
  const { property } = node.callee;
  const [selector] = node.arguments.slice(0, at);
  const dropped = source.edit(selector ? endOf(selector) : startOf(node.arguments[0] as Node), endOf(node) - 1, '');
  return second && [source.edit(startOf(property), endOf(property), 'click'), dropped, second];
}

/** A frame has no keyboard, and no handlers of its own. */
function wholePageAt({ segments }: Traced): string | undefined {
  const page = pageAt(segments, segments.at(-1)?.receiver);
  return page && /page$|popup$/i.test(page) ? page : undefined;
}
