import type { Doubt } from '../../reasons/reason.js';
import { questionAround } from '../element-record.js';
import type { Pairing } from '../evidence/pairing.js';
import { gistOf, meansTheSame } from '../text/means-the-same.js';
import { without } from '../text/words.js';

/** "Yes" or "OK" in a dialog means what the dialog says, so a dialog with other words rewords its buttons. */
export function otherQuestion({ target, candidate }: Pairing): Doubt | undefined {
  if (target.kind !== 'control' || !target.context.dialog || !candidate.context.dialog) return undefined;
  const [asked, asks] = [questionAround(target), questionAround(candidate)];
  const isQuestion = asked !== undefined && asks !== undefined;
  const [before, now] = isQuestion ? [asked, asks] : [target.context.dialog, candidate.context.dialog];
  // A question often names an item, whose number is new in each run.
  const [was = '', is = ''] = [before, now].map((text) => text.replace(/\d+/g, ''));
  if ([before, now].includes('dialog') || was === is || meansTheSame(was, is)) return undefined;
  const isSwapped = without(gistOf(was), gistOf(is)).length > 0 && without(gistOf(is), gistOf(was)).length > 0;
  return isQuestion || isSwapped ? { doubt: 'wording', key: 'other-question', before, now } : undefined;
}
