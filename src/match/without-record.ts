// The checks that need only the locator and a candidate.
import { textsOf } from '../selector/units.js';
import { lostAccessibility } from './doubts/lost-accessibility.js';
import { otherAddress } from './doubts/other-address.js';
import type { Sighting } from './element-record.js';
import { isHiddenFromRoles } from './judge.js';
import type { Question } from './question.js';
import type { Doubt } from './verdict.js';
import { faultIn } from './vetoes/shows-broken-text.js';

export function vetoWithoutRecord(candidate: Sighting, question: Question): string | undefined {
  if (isHiddenFromRoles(candidate, question)) return 'it is hidden from assistive technology';
  const asked = question.units.flatMap(textsOf).flatMap(({ value, match }) => (match === 'pattern' ? [] : [value]));
  return faultIn(candidate, asked, candidate.kind === 'content' && question.purpose.readsText);
}

export const doubtWithoutRecord = (candidate: Sighting, question: Question): Doubt | undefined =>
  lostAccessibility({ candidate, question }) ?? otherAddress({ candidate, question });
