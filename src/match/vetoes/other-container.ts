import type { Reason } from '../../reasons/reason.js';
import { describeMarkup } from '../element-record.js';
import { containerChange } from '../evidence/containers.js';
import type { Pairing } from '../evidence/pairing.js';

/** An item that has landed in another list is not in the list that the locator names. */
export function otherContainer(pairing: Pairing): Reason | undefined {
  const { asked = '', heir, isAnother } = containerChange(pairing) ?? {};
  return isAnother ? { key: 'other-container', asked, heir: heir ? describeMarkup(heir) : '' } : undefined;
}
