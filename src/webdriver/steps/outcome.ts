import type { Failure, Outcome, Step } from '../../engine/step.js';
import { networkFaultIn } from '../../worker/network-fault.js';

/** WebDriver gives these before it has done anything (the rule "once only"). */
const HAD_NO_EFFECT = /^(NoSuchElement|ElementClickIntercepted|ElementNotInteractable)Error$/;

export const passed = (value: unknown): Outcome => ({ ok: true, finish: () => value });

/** `hasTimedOut`: the error is that of a wait for an element. */
export function failed(error: unknown, hasTimedOut = false): Outcome & Failure {
  const { name = 'Error', message = '' } = error instanceof Error ? error : {};
  const finish = (): never => {
    throw error;
  };
  const network = networkFaultIn(message);
  if (network) return { ok: false, type: 'network', message: `${network}.`, mayHaveActed: false, finish };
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

export const outcomeOf = (call: Promise<unknown>): Promise<Outcome> => call.then(passed, (error) => failed(error));

/** A session takes one step at a time, so no step has to wait for the looks of another. */
export const ALONE: Step['turn'] = { looks() {}, waits() {} };
