import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import { tokenHolds } from '../holds.js';
import type { LoosePairing } from '../pairing.js';
import type { Doubt } from '../verdict.js';

/** A locator that asks for an `href` also checks where the link leads. It needs no record. */
export function otherAddress({ target, candidate, question: { units, scope } }: LoosePairing): Doubt | undefined {
  const linkOf = (element: Sighting | undefined): Sighting['lineage'][number] | undefined =>
    element && [element, ...element.lineage].find(({ attrs }) => 'href' in attrs);
  const link = linkOf(candidate);
  // An address is recorded without its query, so the record may be all that shows it to be the same.
  if (link && link.attrs.href === linkOf(target)?.attrs.href) return undefined;
  const asked = units
    .slice(scope?.units ?? 0)
    .flatMap(({ tokens }) => tokens)
    .find((token) => token.type === 'attribute' && token.name === 'href' && !(link && tokenHolds(token, link)));
  const leads = link ? `leads to ${quoted(link.attrs.href?.replace(/\?\w*/, '?…') ?? '')}` : 'is no link';
  return (
    asked && {
      key: 'address',
      why: `the locator asks for ${asked.source}, and it ${leads}`,
      check: 'that it is meant to lead somewhere else now',
    }
  );
}
