import type { Failure, Outcome, Step } from '../../engine/step.js';
import { networkFaultIn } from '../../worker/network-fault.js';

/** WebDriver gives these before it has done anything (the rule "once only"). */
const HAD_NO_EFFECT = /^(NoSuchElement|ElementClickIntercepted|ElementNotInteractable)Error$/;

export const passed = (value: unknown): Outcome => ({ ok: true, finish: () => value });

/** `hasTimedOut`: the error is that of a wait for an element. */
export function failed(error: unknown, hasTimedOut = false): Outcome & Failure {
  const name = error instanceof Error ? error.name : 'Error';
  const finish = (): never => {
    throw error;
  };
  const isClean = hasTimedOut || HAD_NO_EFFECT.test(name);
  const foundNothing = hasTimedOut || name === 'NoSuchElementError';
  // Selenium's own message may quote the page's markup, with the values of its fields.
  return {
    ok: false,
    type: isClean ? 'timeout' : 'other',
    message: `${name}.`,
    mayHaveActed: !isClean,
    foundNothing,
    finish,
  };
}

/** The same for `get`. A click that ends in such a fault has had its effect, and is not sent again. */
export function failedToOpen(error: unknown): Outcome & Failure {
  const network = error instanceof Error && networkFaultIn(error.message);
  return { ...failed(error), ...(network && { type: 'network', message: `${network}.`, mayHaveActed: false }) };
}

/** A session takes one step at a time, so no step has to wait for the looks of another. */
export const UNQUEUED: Step['ticket'] = { markLooking() {}, markWaiting() {}, markRecording() {} };
