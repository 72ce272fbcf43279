import { containerChange } from '../containers.js';
import { describeMarkup, quoted } from '../describe-element.js';
import type { Pairing } from '../pairing.js';
import type { Doubt } from '../verdict.js';

/** The container that the locator names has gone, and nothing shows that another has taken over from it. */
export function unprovenContainer(pairing: Pairing): Doubt | undefined {
  const change = containerChange(pairing);
  if (!change) return undefined;
  const heir = change.heir ? describeMarkup(change.heir) : 'what holds it';
  return {
    key: 'scope',
    why: `nothing shows that ${heir} is what ${quoted(change.asked)} was`,
    check: 'that the container was renamed, and that its content has not moved to another',
  };
}
