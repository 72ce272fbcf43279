import type { Situation } from '../../engine/detector.js';
import type { Candidate } from '../../match/candidate.js';
import { questionAround, type SeenElement, titleOf } from '../../match/element-record.js';
import { newlyCommits } from '../../match/text/meaning.js';
import { conceptOf, wordsOf, wordsOfName } from '../../match/text/words.js';

/** Whether the step would pay, delete or send with this element, where its old one did not. */
export function isNewlyDestructive({ step, record }: Situation, { elements: [element], evidence }: Candidate): boolean {
  // A link that leads where it did only opens the same page.
  if (evidence.some((reason) => reason.key === 'same-anchor' && reason.anchor === 'address')) return false;
  const now = effectOf(element);
  const before = record ? effectOf(record.targets[0]) : wordsAsked(step.selector, now);
  const { need, isHandedOver = false, readsText } = step.purpose;
  const mayAct = step.mode === 'act' || (isHandedOver && !readsText);
  return mayAct && need !== 'fill' && newlyCommits(before, now);
}

/** What a click on an element says that it does. "Yes" in a dialog does what the dialog says. */
const effectOf = (element: SeenElement): string =>
  `${titleOf(element)} ${element.context.dialog && (questionAround(element) ?? element.context.dialog)}`;

/** With no record, the words of a name that the locator has too stand for what it said: `delete` in `.deletelink`. */
function wordsAsked(selector: string, name: string): string {
  const concepts = wordsOfName(selector).map(conceptOf);
  return wordsOf(name)
    .filter((word) => concepts.some((asked) => asked.includes(word) || asked === conceptOf(word)))
    .join(' ');
}
