import type { Arrival } from '../../events/experiment.js';
import { partsOf, toCalls } from '../../selector/playwright/calls.js';
import { descendants, isCall, isMember } from '../../syntax/nodes.js';
import { beside } from '../beside.js';
import type { Edit } from '../fix-plan.js';
import { type At, findBinding } from '../source/source-file.js';
import { pageCodeAt } from './page-code.js';

/** Waits before a call for something that the answer brings. `isOwnCall` is false for a caller of the step. */
export function waitForElement(call: At, arrival: Arrival, isOwnCall: boolean): Edit[] | undefined {
  const locator =
    arrival.of === 'page' ? pageLocator(call, arrival.selector) : isOwnCall && ownLocator(call, arrival.isList);
  const code = findBinding(call, 'expect') ? `await expect(${locator}).toBeVisible()` : `await ${locator}.waitFor()`;
  const edit = locator && beside(call, 'before', code);
  return edit ? [edit] : undefined;
}

function pageLocator(call: At, selector: string): string | undefined {
  const page = pageCodeAt(call);
  const calls = page && toCalls(partsOf(selector), call.source.quote, page);
  return calls ? [page, ...calls].join('.') : undefined;
}

function ownLocator({ source, node }: At, isList: boolean): string | undefined {
  if (!isCall(node) || !isMember(node.callee)) return undefined;
  const { object } = node.callee;
  const code = source.codeOf(object);
  const isPlain = descendants(object).every(({ type }) => type !== 'AwaitExpression');
  // `page.isVisible(selector)` and its kind have no locator to wait for.
  return isPlain && code !== pageCodeAt({ source, node }) ? `${code}${isList ? '.first()' : ''}` : undefined;
}
