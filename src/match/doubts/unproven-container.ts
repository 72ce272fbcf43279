import type { Doubt } from '../../reasons/reason.js';
import { describeMarkup } from '../element-record.js';
import { containerChange } from '../evidence/containers.js';
import type { Pairing } from '../evidence/pairing.js';

/** The container that the locator names has gone, and nothing shows that another has taken over from it. */
export function unprovenContainer(pairing: Pairing): Doubt | undefined {
  const change = containerChange(pairing);
  const heir = change?.heir ? describeMarkup(change.heir) : '';
  return change && { doubt: 'scope', key: 'unproven-container', asked: change.asked, heir };
}
