import type { Handling } from '../../engine/handlings.js';
import type { Outcome } from '../../engine/step.js';
import type { Need } from '../../match/question.js';
import { failed, passed } from '../../webdriver/steps/outcome.js';
import type { Element } from '../api.js';
import { foundAs } from '../found.js';
import { passOn } from '../own-calls.js';
import type { WdioCallContext } from '../session.js';
import { searchFor } from './search-for.js';

/** A command that needs its element. */
export interface Use {
  name: string;
  args: unknown[];
  handling: Handling;
  need?: Need | undefined;
  /** The call of the test's, if that is another than `name`. */
  action?: string;
}

/** On a native screen these swipe for their element, and all others wait for it. */
const SWIPES = /^(tap|scrollIntoView)$/;

/**
 * WebdriverIO waits for an element inside the command that needs it. Here that wait is a step of its own, so that the
 * command itself is sent only once. An element that an earlier step has found needs none.
 */
export async function waitForElement(callContext: WdioCallContext, element: Element, use: Use): Promise<void> {
  const { name, args, handling, need, action = name } = use;
  const { usage, query } = foundAs(element);
  if (!query || (usage.key && element.elementId)) return usage.note(handling);
  const swipes = callContext.session.isNative && SWIPES.test(name);
  const notFound = (error: unknown): Outcome => {
    const outcome = failed(error, true);
    // The command words the error itself, and with no element it cannot act.
    const finish = (): unknown =>
      swipes || element.elementId ? outcome.finish() : passOn(element, name, args, { notFound: { error } });
    return { ...outcome, finish };
  };
  await searchFor(callContext, element, {
    ...{ action, kind: name === 'scrollIntoView' ? 'wait' : 'search', handling },
    ...{ timeout: callContext.session.browser.options.waitforTimeout, timeoutIsRequired: false },
    stated: need && { purpose: { need } },
    async run(tried, timeout) {
      if (tried.elementId) return passed(undefined);
      const waiting =
        swipes && timeout === undefined
          ? passOn(tried, 'scrollIntoView', args)
          : passOn(tried, 'waitForExist', [withTimeout(undefined, timeout)]);
      return waiting.then(passed, notFound);
    },
  });
}

/** The options of a wait. To WebdriverIO a timeout of 0 is none, and with the shortest it asks once. */
export const withTimeout = (options: unknown, timeout: number | undefined): unknown =>
  timeout === undefined ? options : { ...Object(options), timeout: Math.max(1, timeout) };
