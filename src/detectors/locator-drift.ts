import type { Detection, Detector } from '../engine/detector.js';
import type { Situation } from '../engine/situation.js';
import { describeElement } from '../match/describe-element.js';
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
  const isSuggested =
    !barred && !record && nearest && !verdict.matched && verdict.open[0] === nearest.element && nearest.score >= 0.3;
  const replacement = isSuggested
    ? toReplacement(await alternativesFor(situation, relocation, [nearest.element], record, 1))
    : undefined;
  return {
    problem: `${problemOf(situation)} ${history}`,
    remedies: [],
    withheld: {
      remedy: 'relocate',
      why: `${barred ?? rejection}${replacement ? `. If that is the one, use ${replacement.locator}` : ''}`,
    },
    comparison: compare(record, nearest),
    shows: nearest?.element.ref,
    replacement,
  };
}
