import type { Doubt } from '../../reasons/reason.js';
import type { SeenElement } from '../element-record.js';
import type { LoosePairing } from '../evidence/pairing.js';
import { tokenHolds } from '../holds.js';
import { staleTokens } from '../question.js';

/** A locator that asks for an `href` also checks where the link leads. It needs no record. */
export function otherAddress({ target, candidate, question }: LoosePairing): Doubt | undefined {
  const linkOf = (element: SeenElement | undefined): SeenElement['lineage'][number] | undefined =>
    element && [element, ...element.lineage].find(({ attrs }) => 'href' in attrs);
  const link = linkOf(candidate);
  // An address is recorded without its query, so the record may be all that shows it to be the same.
  if (link && link.attrs.href === linkOf(target)?.attrs.href) return undefined;
  const asked = staleTokens(question).find(
    (token) => token.type === 'attribute' && token.name === 'href' && !(link && tokenHolds(token, link)),
  );
  const href = link?.attrs.href?.replace(/\?\w*/, '?…');
  return asked && { doubt: 'address', key: 'other-address', asked: asked.source, href };
}
