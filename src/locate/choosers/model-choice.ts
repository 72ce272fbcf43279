import type { Advisor } from '../../engine/advisor.js';
import type { Detection, Detector, Situation } from '../../engine/detector.js';
import { type Candidate, objectionTo } from '../../match/candidate.js';
import type { SeenElement } from '../../match/element-record.js';
import { type Reason, say } from '../../reasons/reason.js';
import { offerRelocation, problemOf } from '../offer.js';
import { judgeWords } from './judge-words.js';
import { OpenChoice } from './open-choice.js';
import { toQuestion } from './to-question.js';

/** Rule "model's choice": where the rules lack evidence, and have none against, the model may choose. */
export const modelChoice: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    const { step, test, clock, timeoutIsRequired } = situation;
    // The page would go on while the model thinks, and a slow one would pass.
    if (timeoutIsRequired && step.mode === 'read') return undefined;
    const advisor = await situation.advisor();
    const choice = advisor && (await OpenChoice.of(situation));
    if (!advisor || !choice || choice.relocation.candidates.every(objectionTo)) return undefined;

    const { element, said } = await clock.aside(test.settings.modelStepTime, () => ask(advisor, choice));
    if (!element || said.length === 0) return declined(situation, said.at(-1) ?? '');
    const evidence = said.map(
      (text): Reason => ({ key: 'model-says', text: text.replace(/^The/, 'the').replace(/\.$/, '') }),
    );
    const chosen = await choice.confirm(element, evidence);
    if (chosen.barred) return declined(situation, `The model's choice was rejected: ${say(chosen.barred)}.`);
    return offerRelocation(situation, chosen, 'model');
  },
};

/** Two questions, each only if the rules have left it open: which element it is, and whether its words mean the same. */
async function ask(advisor: Advisor, choice: OpenChoice): Promise<{ element?: SeenElement; said: string[] }> {
  const said: string[] = [];
  let element = onlyReworded(choice);
  const objection = element && choice.objection(element);
  if (objection) return { said: [`The model was not asked, because ${say(objection)}.`] };
  if (!element) {
    const known = new Map<number, SeenElement>();
    const { ref, reason } = await advisor.chooseElement(toQuestion(choice, known));
    said.push(reason);
    element = ref === undefined ? undefined : known.get(ref);
    if (!element) return { said };
  }
  const { meaning, reasons } = await judgeWords(advisor, choice.situation, choice.candidateOf(element) as Candidate);
  return { ...(meaning === 'same' && { element }), said: [...said, ...reasons] };
}

/** The element that the rules would heal to, but for its words. */
function onlyReworded({ situation: { record }, relocation: { candidates } }: OpenChoice): SeenElement | undefined {
  const [best] = candidates;
  const isReworded = record && best?.answer === 'propose' && best.doubts.every(({ doubt }) => doubt === 'wording');
  return isReworded ? best.elements[0] : undefined;
}

const declined = (situation: Situation, text: string): Detection => ({
  problem: problemOf(situation),
  remedies: [],
  withheld: { remedy: 'ask-model', why: { key: 'model-declined', text } },
});
