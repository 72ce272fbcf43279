import type { WebElement } from 'selenium-webdriver';
import type { Outcome } from '../../engine/step.js';
import { BY, type ByPart, isScriptable, type WireLocator } from '../../selector/selenium/by.js';
import { foundNothing, passed } from '../../webdriver/steps/outcome.js';
import type { Polling } from '../../webdriver/steps/polling.js';
import { quickLookOf } from '../../webdriver/steps/quick-look-of.js';
import { Search } from '../../webdriver/steps/search.js';
import type { Usage } from '../../webdriver/steps/usage.js';
import type { SeleniumCallContext } from './call-context.js';
import { type Found, noteFound } from './found.js';

const ALL = 1e9; // More elements than any page has.

/** A `findElement`, a `findElements`, or a wait for either. */
export interface ByCall {
  /** Such as `findElement` or `until.elementLocated`. */
  action: string;
  part: ByPart;
  /** The same, as the test wrote it. */
  written: WireLocator;
  /** What it searches in, if that is not the document. */
  root: Found | undefined;
  isList: boolean;
  usage: Usage;
  /** Only for a wait; 0 for one with no end. */
  timeout?: number;
  /** The wait in whose condition it is made. */
  polling?: Polling | undefined;
  /** Selenium's own search, with the test's locator or a healed one. It gives a list, and ends once it is not wanted. */
  send(healed: ByPart | undefined, timeout: number | undefined, isWanted: () => boolean): Promise<Outcome>;
}

/** Gives what was found, or throws Selenium's own error. */
export async function searchBy(callContext: SeleniumCallContext, call: ByCall): Promise<WebElement[]> {
  const { driver, session } = callContext;
  const { action, part, written, root, isList, usage, polling, timeout = 0 } = call;
  const selector = BY.searchIn(root?.selector, part);
  const kind = call.timeout !== undefined ? 'wait' : isList ? 'query' : 'search';
  const most = isList ? ALL : 1;
  /** The quick look's elements, which spare the first search. */
  let known: object[] = [];

  const search = new Search(callContext, {
    ...{ action, selector, kind, isList, usage, polling, timeout, timeoutIsRequired: timeout > 0 },
    async quickLook() {
      await session.ready();
      driver.hold(root);
      const reply = await driver.quickLook([part], root, most);
      if (reply && isScriptable(written)) known = reply.elements;
      return quickLookOf(reply, session);
    },
    async send(next, shorter, isWanted) {
      const elements = known.splice(0);
      if (next === selector && elements.length > 0) return passed(elements);
      return call.send(next === selector ? undefined : BY.lastSearchOf(next), shorter, isWanted);
    },
    async rehearse(next) {
      const parts = BY.split(next).slice(root ? BY.split(root.selector).length : 0);
      const { elements = [] } = (await driver.quickLook(parts, root, most)) ?? {};
      return elements.length > 0 ? passed(elements) : foundNothing(action, kind === 'query' ? [] : undefined);
    },
  });
  const { outcome, used } = await search.run();
  const elements = outcome.finish() as WebElement[];
  const path = BY.searchIn(root?.path, BY.lastSearchOf(used) ?? part);
  for (const [index, element] of elements.entries()) {
    const item = (whole: string): string => (isList ? BY.marked(whole, 'item', String(index)) : whole);
    noteFound(element, { selector: item(selector), path: item(path), usage, isItem: isList });
  }
  return elements;
}
