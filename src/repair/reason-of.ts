import { Scrubber } from '../engine/privacy/scrubber.js';
import { firstLineOf } from '../portable/errors.js';

/** Why a test failed, in a line that may be shown to a user or sent to an agent. */
export function reasonOf([error = 'it did not run']: string[]): string {
  return firstLineOf(new Scrubber().hide(error));
}
