import type { Detection, Detector, Situation } from '../engine/detector.js';
import { ADVICE } from '../engine/explanation.js';
import { warningOf } from '../engine/record.js';
import type { StepContext } from '../engine/step.js';
import type { Diagnosis } from '../events/finding.js';
import { describeChange, describeLostScope, formerHolder, isSuccessor } from '../locate/describe-change.js';
import { DriftWatch } from '../locate/drift-watch.js';
import { matchOnPage, PageTooLarge } from '../locate/match-on-page.js';
import { compare, offerRelocation, problemOf, toReplacement } from '../locate/offer.js';
import { type Relocation, relocate, withSelectors } from '../locate/relocate.js';
import { stillMatchesAfterWait } from '../locate/wait-before.js';
import { isTie, type Proposal } from '../match/candidate.js';
import { describeElement } from '../match/element-record.js';
import { nameElements } from '../match/name-element.js';
import { say, whatToCheck } from '../reasons/reason.js';

/** The element is there, but the locator no longer finds it, or no longer finds it alone. */
export const locatorDrift: Detector = {
  class: 'locator-drift',
  watch: (context, stepState) => new DriftWatch(context, stepState),
  warn: provesNothing,
  async detect(situation) {
    try {
      const relocation = await relocate(situation);
      if (relocation?.alternatives && !(await stillMatchesAfterWait(situation, relocation)))
        return await refuse(situation, { ...relocation, barred: { key: 'still-changing' } });
      return relocation && (await (relocation.alternatives ? offerRelocation : refuse)(situation, relocation));
    } catch (error) {
      if (!(error instanceof PageTooLarge)) throw error;
      return { problem: problemOf(situation), remedies: [], withheld: { remedy: 'relocate', why: error.reason } };
    }
  },
};

async function refuse(situation: Situation, relocation: Relocation): Promise<Detection> {
  const { record } = situation;
  const {
    candidates: [first],
    barred,
    isOfDependency,
    question,
  } = relocation;
  const nearest = first?.answer === 'heal' ? undefined : first;
  const candidate = nearest && !barred ? describeElement(nearest.elements[0]) : undefined;
  const successor = isSuccessor(first) ? first.elements : undefined;
  return {
    ...describeDrift(situation, relocation),
    remedies: [],
    withheld: { remedy: 'relocate', why: barred ?? nearest?.why ?? { key: 'nothing-alike' }, candidate },
    comparison: compare(record, nearest, successor),
    shows: successor?.[0].ref ?? (record && formerHolder(record.targets[0], question.candidates)),
    ...(!barred && !isOfDependency && nearest?.answer === 'propose' && (await propose(situation, relocation, nearest))),
  };
}

function describeDrift(
  situation: Situation,
  relocation: Relocation,
): Pick<Detection, 'problem' | 'evidence' | 'advice'> {
  const { record } = situation;
  const { candidates, question, barred, isOfDependency } = relocation;
  const [best] = candidates;
  const symptom = problemOf(situation);
  const objection = isSuccessor(best) && best.answer !== 'heal' && !barred ? say(best.why) : undefined;
  if (!record) {
    const guess = best && objection ? [`It may mean ${nameElements(best.elements)}, but ${objection}.`] : [];
    return {
      problem: symptom,
      evidence: ['There is no record of it from a green run.', ...guess],
      advice: ADVICE.noRecord,
    };
  }
  if (isOfDependency) return { problem: describeLostScope(record, question.candidates), evidence: [symptom] };
  if (barred?.key === 'none-is-meant') return { problem: symptom };
  const problem = describeChange(record, best, question.candidates);
  const isNews = objection && !problem.includes(objection) && !isTie(candidates);
  return { problem, evidence: [symptom, ...(isNews ? [`Not healed, because ${objection}.`] : [])] };
}

async function propose(situation: Situation, relocation: Relocation, proposal: Proposal): Promise<Partial<Detection>> {
  const { elements, evidence, confidence, why } = proposal;
  const { alternatives = [] } = await withSelectors(situation, relocation, elements);
  const replacement = toReplacement(situation.driver, alternatives);
  if (!replacement) return {};
  return {
    advice: `${whatToCheck(why)} To accept it, use ${replacement.locator}.`,
    proposal: { candidate: nameElements(elements), doubt: why.doubt, why: say(why), check: whatToCheck(why) },
    replacement,
    confidence,
    comparison: { ...compare(situation.record, undefined, elements), evidence: evidence.map(say) },
  };
}

/** A check for absence proves nothing if its element is still there under another name. */
async function provesNothing(context: StepContext): Promise<Diagnosis | undefined> {
  const { step, test, key } = context;
  if (test.seen.has(step.selector) || test.records.own(key).length === 0) return undefined;
  await test.records.unseal(context);
  const [record] = test.records.own(key);
  const { chosen } = (record && (await matchOnPage(context, step.selector, record))) ?? {};
  const isSure = chosen?.hasSameName || chosen?.evidence.some(({ key }) => key === 'same-anchor');
  if (!record || !chosen || !isSure || !chosen.elements[0].visible) return undefined;
  const warning = await warningOf(context, 'proves-nothing', record, chosen.elements[0]);
  const comparison = { ...warning.comparison, evidence: chosen.evidence.map(say) };
  return { ...warning, confidence: chosen.confidence, comparison };
}
