import type { Outcome } from '../../engine/step.js';
import { failed, foundNothing, passed } from '../../webdriver/steps/outcome.js';
import type { Element, List } from '../api.js';
import { foundAs, hasMatch } from '../found.js';
import type { WdioCallContext } from '../session.js';
import { searchFor } from './search-for.js';

const AS_QUERY = { action: '$$', kind: 'query', timeoutIsRequired: false } as const;

/** A list does not wait, and to have no items is an answer. */
export async function searchForList(callContext: WdioCallContext, list: List): Promise<void> {
  const run = async (tried: List): Promise<Outcome> => (hasMatch(tried) ? passed(tried) : foundNothing('$$', tried));
  await searchFor(callContext, list, { ...AS_QUERY, timeout: 0, run });
}

/** `take` is WebdriverIO's own wait for a list to have the item. Version 10 gives an element that is missing if it has not. */
export function searchForItem(
  callContext: WdioCallContext,
  list: List,
  index: number,
  take: (list: List) => Promise<Element>,
): Promise<Element> {
  if (foundAs(list).usage.key && index < list.length) return take(list);
  const run = async (tried: List, timeout: number | undefined): Promise<Outcome> => {
    if (timeout === 0 && index >= tried.length) return foundNothing('$$');
    return take(tried).then(
      (item) => (item?.elementId ? passed(item) : foundNothing('$$', item)),
      (error: unknown) => failed(error, true),
    );
  };
  const timeout = callContext.session.browser.options.waitforTimeout;
  return searchFor(callContext, list, { ...AS_QUERY, timeout, run }) as Promise<Element>;
}
