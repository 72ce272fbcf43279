import type { Node } from '@babel/types';
import { nameOf, propertyOf, unwrap } from '../../syntax/nodes.js';
import type { MethodCall } from '../trace/trace-chain.js';
import { locatorOf } from '../trace/trace-finding.js';

/** An action, a read or an assertion, as far as its source tells. */
export interface WrittenStep {
  /** The expressions that may give its locators. */
  locators: Node[];
  /** The first argument, if this can be a page's method that takes a selector. */
  selector?: Node | undefined;
  /** It cannot pass unless the locator finds an element. */
  needsElement: boolean;
}

const TAKES_VALUE = /^(fill|type|press|setChecked|selectOption|setInputFiles|dispatchEvent|getAttribute)$/;
const TAKES_NOTHING =
  /^(click|dblclick|tap|hover|focus|check|uncheck|textContent|inner(Text|HTML)|inputValue|is[A-Z]\w+|waitForSelector)$/;
const ONLY_ON_LOCATOR =
  /^(waitFor|clear|blur|pressSequentially|selectText|scrollIntoViewIfNeeded|boundingBox|screenshot|ariaSnapshot|evaluate(Handle|All)?|elementHandles?|dragTo|count|all(InnerTexts|TextContents)?)$/;
const ONLY_ON_PAGE = /^\$\$?(eval)?$/;
const TAKES_NONE_FOR_AN_ANSWER = /^(isVisible|isHidden|count|all\w*|evaluateAll|elementHandles|\$|\$\$(eval)?)$/;

export function readStep(call: MethodCall): WrittenStep | undefined {
  const method = nameOf(call.callee) ?? '';
  const given = call.arguments.map(unwrap);
  if (/^to(Be|Have|Contain|Match)[A-Z]/.test(method)) {
    const locator = locatorOf(call);
    const isNegated = nameOf(unwrap(call.callee.object)) === 'not';
    return locator && { locators: [locator], needsElement: !isNegated && expectsElement(method, given[0]) };
  }
  if (![TAKES_VALUE, TAKES_NOTHING, ONLY_ON_LOCATOR, ONLY_ON_PAGE].some((methods) => methods.test(method)))
    return undefined;
  // A page's method has one argument more than a locator's.
  const extra = given[TAKES_VALUE.test(method) ? 1 : 0];
  const takesSelector = !ONLY_ON_LOCATOR.test(method) && extra !== undefined && extra.type !== 'ObjectExpression';
  const options = given[method === 'waitFor' ? 0 : 1];
  const awaitsAbsence = method.startsWith('waitFor') && !asksForPresence(options, 'state', /^(visible|attached)$/);
  return {
    locators: [call.callee.object, ...(method === 'dragTo' ? given.slice(0, 1) : [])],
    selector: takesSelector ? given[0] : undefined,
    needsElement: !awaitsAbsence && !TAKES_NONE_FOR_AN_ANSWER.test(method),
  };
}

function expectsElement(matcher: string, expected: Node | undefined): boolean {
  if (matcher === 'toBeHidden') return false;
  if (matcher === 'toHaveCount') return expected?.type === 'NumericLiteral' && expected.value > 0;
  if (matcher === 'toBeVisible' || matcher === 'toBeAttached')
    return asksForPresence(expected, matcher === 'toBeVisible' ? 'visible' : 'attached', /^true$/);
  return expected?.type !== 'ArrayExpression' || expected.elements.length > 0;
}

/** Whether an option is left out, or written with a value that asks for the element to be there. */
function asksForPresence(options: Node | undefined, name: string, present: RegExp): boolean {
  if (!options) return true;
  if (options.type !== 'ObjectExpression' || options.properties.some(({ type }) => type === 'SpreadElement'))
    return false;
  const value = propertyOf(options, name);
  return !value || ('value' in value && present.test(String(value.value)));
}
