import type { Detection, Detector } from '../engine/detector.js';
import type { Situation } from '../engine/situation.js';
import { describeElement, describeElements } from '../match/describe-element.js';
import type { Proposal } from '../match/verdict.js';
import { alternativesFor } from '../relocate/alternatives-for.js';
import { asDetection, compare, healOf, problemOf, toReplacement } from '../relocate/drift-heal.js';
import { PageTooLarge } from '../relocate/match-on-page.js';
import { type Relocation, relocate } from '../relocate/relocate.js';

/** The element is there, but the locator no longer finds it, or no longer finds it alone. */
export const locatorDrift: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    try {
      const relocation = await relocate(situation);
      if (!relocation) return undefined;
      return relocation.alternatives
        ? asDetection(await healOf(situation, relocation))
        : await refuse(situation, relocation);
    } catch (error) {
      if (!(error instanceof PageTooLarge)) throw error;
      return { problem: problemOf(situation), remedies: [], withheld: { remedy: 'relocate', why: error.message } };
    }
  },
};

async function refuse(situation: Situation, relocation: Relocation): Promise<Detection> {
  const { record } = situation;
  const { verdict, barred } = relocation;
  const nearest = verdict.matched ? undefined : verdict.nearest;
  const history = record
    ? `On the green run it found ${describeElement(record.targets[0])}.`
    : 'There is no record of it from a green run.';
  const rejection = nearest
    ? `the nearest candidate, ${describeElement(nearest.element)}, was rejected: ${nearest.why}`
    : 'nothing on the page is like it';
  return {
    problem: `${problemOf(situation)} ${history}`,
    remedies: [],
    withheld: { remedy: 'relocate', why: barred ?? rejection },
    comparison: compare(record, nearest),
    shows: nearest?.element.ref,
    ...(!barred && !verdict.matched && verdict.proposal && (await propose(situation, relocation, verdict.proposal))),
  };
}

async function propose(
  situation: Situation,
  relocation: Relocation,
  { elements, grounds, confidence, doubt }: Proposal,
): Promise<Partial<Detection>> {
  const { record, test, key } = situation;
  const alternatives = await alternativesFor(situation, relocation, elements, record);
  const replacement = toReplacement(alternatives);
  if (!replacement || test.heals.isForgotten(key, alternatives)) return {};
  const candidate = describeElements(elements);
  return {
    withheld: {
      remedy: 'relocate',
      why: `it needs a review: it is probably ${candidate}, but ${doubt.why}. Check ${doubt.check}. To accept it, use ${replacement.locator}`,
    },
    proposal: { candidate, doubt: doubt.key, why: doubt.why, check: `Check ${doubt.check}.` },
    replacement,
    confidence,
    comparison: { ...compare(record, undefined), found: candidate, evidence: grounds },
  };
}
