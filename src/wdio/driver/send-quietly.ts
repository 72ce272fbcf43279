import { errorNameOf } from '../../webdriver/steps/outcome.js';
import { type Browser, commandOf, type Response } from '../api.js';
import { asOwnCall } from '../own-calls.js';

/**
 * Sends a protocol command of ours through WebdriverIO's connection. No hook or reporter hears of it, and it is not
 * retried. The answer goes past WebdriverIO's log, since it may hold cookies, stored tokens or the values of fields.
 */
export async function sendQuietly(browser: Browser, name: string, ...args: unknown[]): Promise<unknown> {
  let answer: Response | undefined;
  const transformResponse = (response: Response, request: unknown): Response => {
    answer = browser.options.transformResponse?.(response, request) ?? response;
    return { statusCode: 200, body: { value: null } };
  };
  const silent = { beforeCommand: undefined, afterCommand: undefined, connectionRetryCount: 0, transformResponse };
  const quiet = Object.create(browser, { options: { value: { ...browser.options, ...silent } }, emit: { value() {} } });
  const result = await asOwnCall(() => commandOf(browser, name).apply(quiet, args));
  // A command that the user has overwritten goes its own way.
  if (!answer) return result;
  if (answer.statusCode < 400) return answer.body?.value;
  const { error = 'unknown error', message = error } = Object(answer.body?.value) as Record<string, string>;
  throw Object.assign(new Error(message), { name: errorNameOf(error) });
}
