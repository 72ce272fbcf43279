import type { Failure, Outcome, Step } from '../../engine/step.js';
import { networkFaultIn } from '../../worker/network-fault.js';

/** WebDriver gives these before it has done anything (the rule "once only"). WebdriverIO has its own name for the last. */
const HAD_NO_EFFECT = /^(NoSuchElement|ElementClickIntercepted|ElementNotInteractable)Error$|DidNotBecomeInteractable/;

export const passed = (value: unknown): Outcome => ({ ok: true, finish: () => value });

/** A search with no result. Without an `answer`, that is an error to the test too. */
export function foundNothing(action: string, answer?: unknown): Outcome & Failure {
  const finish = (): unknown => {
    // Only `repair` ends a step with this, once the page has settled.
    if (answer === undefined) throw new Error(`${action} found nothing.`);
    return answer;
  };
  return { ok: false, type: 'timeout', message: 'It found nothing.', mayHaveActed: false, foundNothing: true, finish };
}

/** An error's name, from the code that WebDriver gave it or that its client has named it by. */
export const errorNameOf = (code: string): string =>
  code.endsWith('Error') ? code : `${code.replace(/(?:^| )(\w)/g, (_, first: string) => first.toUpperCase())}Error`;

/** `hasTimedOut`: the error is that of a wait for an element. */
export function failed(error: unknown, hasTimedOut = false): Outcome & Failure {
  const name = error instanceof Error ? errorNameOf(error.name) : 'Error';
  const finish = (): never => {
    throw error;
  };
  const isClean = hasTimedOut || HAD_NO_EFFECT.test(name);
  // The client's own message may quote the page's markup, with the values of its fields.
  return {
    ok: false,
    type: isClean ? 'timeout' : 'other',
    message: hasTimedOut && name === 'Error' ? 'The wait timed out.' : `${name}.`,
    mayHaveActed: !isClean,
    foundNothing: hasTimedOut || name === 'NoSuchElementError',
    finish,
  };
}

/** The same for a navigation. A click that ends in such a fault has had its effect, and is not sent again. */
export function failedToOpen(error: unknown): Outcome & Failure {
  const network = error instanceof Error && networkFaultIn(error.message);
  return { ...failed(error), ...(network && { type: 'network', message: `${network}.`, mayHaveActed: false }) };
}

/** A session takes one step at a time, so no step has to wait for the looks of another. */
export const UNQUEUED: Step['ticket'] = { markLooking() {}, markWaiting() {}, markRecording() {} };
