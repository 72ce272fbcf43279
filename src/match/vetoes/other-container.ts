import { containerChange } from '../containers.js';
import { describeMarkup, quoted } from '../describe-element.js';
import type { Pairing } from '../pairing.js';

/** An item that has landed in another list is not in the list that the locator names. */
export function otherContainer(pairing: Pairing): string | undefined {
  const { asked = '', heir, isAnother } = containerChange(pairing) ?? {};
  const place = heir ? `, and ${describeMarkup(heir)} is another container` : '';
  return isAnother ? `the locator asks for ${quoted(asked)}${place}` : undefined;
}
