import type { Advisor, WordingAnswer } from '../../engine/advisor.js';
import type { Situation } from '../../engine/detector.js';
import type { Candidate } from '../../match/candidate.js';
import { titleOf } from '../../match/element-record.js';
import { hasWords } from '../../match/text/words.js';

/** What the model makes of a candidate's new words, and its dialog's. It is `same` only if every one of the changes is. */
export async function judgeWords(
  advisor: Advisor,
  { record, test }: Situation,
  { doubts, elements: [element] }: Candidate,
): Promise<{ meaning: WordingAnswer['meaning']; reasons: string[] }> {
  const { dialog, heading } = (record?.targets[0] ?? element).context;
  const context = (dialog !== 'dialog' && dialog) || heading;
  const reasons: string[] = [];
  for (const doubt of doubts) {
    if (doubt.doubt !== 'wording' || !('before' in doubt)) continue;
    const isIcon =
      doubt.key !== 'other-question' && record && !hasWords(titleOf(record.targets[0]) + record.targets[0].label);
    if (isIcon || !hasWords(doubt.now))
      return { meaning: 'unsure', reasons: ['An icon has no words that the model could compare.'] };
    const wording = { before: doubt.before, now: doubt.now, context };
    const { meaning, reason } = await advisor.compareWordings(test.typed.hideIn(wording, 'source'));
    if (meaning !== 'same') return { meaning, reasons: [reason] };
    reasons.push(reason);
  }
  return { meaning: 'same', reasons };
}
