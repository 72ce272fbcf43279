import { type Outcome, safely } from '../../engine/step.js';
import { dispatch } from '../../webdriver/steps/dispatch.js';
import { failedToOpen, passed } from '../../webdriver/steps/outcome.js';
import { Polling } from '../../webdriver/steps/polling.js';
import type { Command, Element, Scope } from '../api.js';
import { founds } from '../found.js';
import { passOn } from '../own-calls.js';
import type { WdioCallContext } from '../session.js';
import { waitForElement } from './wait-for-element.js';

export async function openUrl(
  callContext: WdioCallContext,
  scope: Scope,
  name: string,
  args: unknown[],
): Promise<unknown> {
  const { browser, web, isNative } = callContext.session;
  const [url] = args;
  // In an app this opens a deep link.
  if (isNative || typeof url !== 'string') return passOn(scope, name, args);
  const { baseUrl } = browser.options;
  const send = async (): Promise<Outcome> => {
    await web.ready();
    web.moveOn({ url: baseUrl && URL.canParse(url, baseUrl) ? new URL(url, baseUrl).href : url, loads: true });
    return passOn(scope, name, args, {}).then(passed, failedToOpen);
  };
  return dispatch(callContext, { action: name, url, selector: '', need: 'any', send });
}

export async function switchFrame(callContext: WdioCallContext, args: unknown[]): Promise<unknown> {
  const { browser, web } = callContext.session;
  const frame = (await args[0]) as Element;
  if (founds.has(Object(frame)))
    await waitForElement(callContext, frame, {
      name: 'getTagName',
      args: [],
      handling: 'frame',
      action: 'switchFrame',
    });
  await Promise.all([callContext.steps.idle, web.ready()]);
  web.moveOn();
  return passOn(browser, 'switchFrame', args);
}

/** `original` is WebdriverIO's own wait. The commands in its condition are steps. */
export function waitUntil(
  { stack, test, session }: WdioCallContext,
  original: Command,
  [condition, options]: unknown[],
): unknown {
  if (typeof condition !== 'function') return original(condition, options);
  const polling = new Polling(stack, true);
  const { timeout = session.browser.options.waitforTimeout } = Object(options) as { timeout?: number };
  let ask = (): unknown => undefined;
  let latest: Promise<unknown> | undefined;
  const poll = function (this: unknown): unknown {
    ask = () => condition.call(this);
    latest = (async () => polling.poll(ask))();
    return latest;
  };
  return (original(poll, options) as Promise<unknown>).catch(async (error: unknown) => {
    // The time is mostly up in the middle of a poll, which has yet to tell whether it finds nothing.
    if ((await safely(test, 'call site', stack.site()))?.handled === false) await latest?.catch(() => {});
    return (await polling.lastTry(test, ask, timeout)) ?? Promise.reject(error);
  });
}
