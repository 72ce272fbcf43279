import { ExplainedError } from '../../portable/errors.js';
import { asWritten } from './as-written.js';
import type { TracedCall } from './read-trace.js';

/** Under `locateOnlyVisible`, every locator is sent with such an ending. */
const VISIBLE_ONLY = / >> visible=(true|false)( >> (nth=-?\d+|internal:describe=".*"))*$/;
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
    const isOn = sent.length > 0 ? sent.every((selector) => VISIBLE_ONLY.test(selector)) : isLikely;
    const matters = (selector: string): boolean =>
      selector.includes('visible=true') && asWritten(selector) !== selector;
    if (isOn !== isLikely && sent.some(matters))
      throw new ExplainedError(
        'it does not tell whether its test or locateOnlyVisible put visible=true in its locators',
      );
    return isOn ? own.filter((call) => isOfLocator(call) || OF_EITHER.includes(call.method)) : [];
  });
  return new Set(restricted);
}
