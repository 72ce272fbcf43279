import type { Advisor, Wording, WordingAnswer } from '../../engine/advisor.js';
import { rewordingsOf } from '../../match/doubts/index.js';
import { hasWords, type SeenElement, titleOf } from '../../match/element-record.js';
import { judgeAlone } from '../../match/judge.js';
import { subjectOf, textSatisfies, textsOf } from '../../selector/locator.js';
import type { OpenChoice } from './open-choice.js';

/** What the model makes of an element's new words. It is `same` only if every one of the changes is. */
export async function judgeWords(
  advisor: Advisor,
  choice: OpenChoice,
  element: SeenElement,
): Promise<{ meaning: WordingAnswer['meaning']; reasons: string[] }> {
  const reasons: string[] = [];
  for (const wording of wordingsOf(choice, element)) {
    if (!hasWords(wording.before) || !hasWords(wording.now))
      return { meaning: 'unsure', reasons: ['An icon has no words that the model could compare.'] };
    const { meaning, reason } = await advisor.compareWordings(choice.situation.test.typed.hideIn(wording, 'source'));
    if (meaning !== 'same') return { meaning, reasons: [reason] };
    reasons.push(reason);
  }
  return { meaning: 'same', reasons };
}

/** With no record, the old words are those that the locator asks for. */
function wordingsOf({ situation: { record }, relocation: { question } }: OpenChoice, element: SeenElement): Wording[] {
  const { dialog, heading } = (record?.targets[0] ?? element).context;
  const changes = record
    ? rewordingsOf(judgeAlone(element, question, record))
    : question.units
        .slice(subjectOf(question.units))
        .flatMap(textsOf)
        .filter((text) => !textSatisfies(titleOf(element), text))
        .map(({ value }) => ({ before: value, now: titleOf(element) }));
  return changes.map((change) => ({ ...change, context: (dialog !== 'dialog' && dialog) || heading }));
}
