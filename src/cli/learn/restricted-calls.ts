import { ExplainedError } from '../../portable/errors.js';
import { PLAYWRIGHT } from '../../selector/playwright/dialect.js';
import { asWritten } from './as-written.js';
import type { TracedCall } from './read-trace.js';

/** A locator makes these calls without `strict`, and so does a page. */
const OF_EITHER = ['evalOnSelectorAll', 'querySelectorAll'];

const isOfLocator = ({ method, params }: TracedCall): boolean =>
  params.strict === true || method === 'expect' || method === 'queryCount';

/**
 * The calls to whose selectors `locateOnlyVisible` has added a filter. A trace lacks the option's value, so the selectors
 * of each browser context must bear out `isLikely`: whether the config has it on, or the test sets it.
 */
export function restrictedCalls(calls: TracedCall[], isLikely: boolean): Set<TracedCall> {
  const restricted = [...new Set(calls.map(({ log }) => log))].flatMap((log) => {
    const own = calls.filter((call) => call.log === log && call.class === 'Frame');
    const sent = own.filter(isOfLocator).flatMap(({ params }) => params.selector ?? params.source ?? []);
    const isOn = sent.length > 0 ? sent.every(endsInVisibility) : isLikely;
    if (isOn !== isLikely && sent.some(mayBeAddedTo))
      throw new ExplainedError(
        'it does not tell whether its test or locateOnlyVisible made its locators find only what is visible',
      );
    return isOn ? own.filter((call) => isOfLocator(call) || OF_EITHER.includes(call.method)) : [];
  });
  return new Set(restricted);
}

/** Under the option every locator does, but for positions and descriptions. */
function endsInVisibility(selector: string): boolean {
  const kinds = PLAYWRIGHT.parse(selector).map(({ syntax, tokens }) => syntax === 'filter' && tokens[0]?.type);
  return kinds.findLast((kind) => kind !== 'position' && kind !== 'intent') === 'visible';
}

const mayBeAddedTo = (selector: string): boolean =>
  asWritten(selector) !== PLAYWRIGHT.print(PLAYWRIGHT.parse(selector));
