import { quoted } from '../describe-element.js';
import { questionAround } from '../element-record.js';
import { gistOf, meansTheSame } from '../means-the-same.js';
import type { Pairing } from '../pairing.js';
import type { Doubt } from '../verdict.js';
import { without } from '../words.js';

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
  if (!isQuestion && !isSwapped) return undefined;
  return {
    key: 'wording',
    why: `its dialog says ${quoted(now)}, not ${quoted(before)}`,
    check: 'that the dialog is still about the same thing',
  };
}
