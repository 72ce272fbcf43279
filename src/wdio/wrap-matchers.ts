import type { Interceptor } from './interceptor.js';
import type { MatcherCall, Options } from './steps/check.js';

type Matcher = (this: { isNot?: boolean }, received: unknown, ...args: unknown[]) => unknown;

/** The module expect-webdriverio, whose older versions have the first two under other names. */
export interface ExpectModule {
  wdioCustomMatchers?: Record<string, Matcher>;
  getDefaultOptions?(): Options;
  matchers: Map<string, Matcher>;
  getConfig(): Options;
  expect: { extend(matchers: Record<string, Matcher>): void };
}

/** Makes the matchers about elements steps. Jasmine is given its copy of them before there is a browser to intercept. */
export function wrapMatchers(module: ExpectModule, interceptor: () => Interceptor | undefined): void {
  const all = Object.entries(module.wdioCustomMatchers ?? Object.fromEntries(module.matchers));
  const wrap = (name: string, matcher: Matcher): Matcher =>
    function (received, ...args) {
      const original = async (subject: unknown, given: unknown[]): Promise<unknown> =>
        matcher.call(this, subject, ...given);
      const defaults = module.getDefaultOptions?.() ?? module.getConfig();
      const call = { name, isNot: this.isNot === true, args, defaults, original } as MatcherCall;
      return interceptor()?.check(received, call) ?? matcher.call(this, received, ...args);
    };
  const wrapped = all
    .filter(([name]) => !name.endsWith('Snapshot'))
    .map(([name, matcher]) => [name, wrap(name, matcher)]);
  module.expect.extend(Object.fromEntries(wrapped));
}
