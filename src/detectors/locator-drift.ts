import type { Applied, Detection, Detector } from '../engine/detector.js';
import type { EarlyHeal } from '../engine/early-heal.js';
import type { KnownHeal } from '../engine/known-heals.js';
import type { GreenRecord } from '../engine/records.js';
import type { Situation } from '../engine/situation.js';
import type { Step } from '../engine/step.js';
import type { Alternative, Comparison, Diagnosis, Replacement } from '../events/finding.js';
import { describeElement } from '../match/describe-element.js';
import { titleOf } from '../match/element-record.js';
import type { Match, Rejected } from '../match/verdict.js';
import { PageTooLarge } from '../relocate/match-on-page.js';
import { alternativesFor, type Relocation, relocate } from '../relocate/relocate.js';
import { toCode } from '../selector/to-code.js';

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

export function asDetection({ found, applied }: EarlyHeal): Detection {
  const plan = `use ${found.replacement?.locator}`;
  return { ...found, remedies: [{ name: 'relocate', plan, apply: async (): Promise<Applied> => applied }] };
}

export async function healOf(
  situation: Situation,
  { verdict, alternatives = [], hinted }: Relocation,
  by?: Diagnosis['by'],
): Promise<EarlyHeal> {
  const { step, record, driver } = situation;
  const { elements, grounds, confidence, runnerUp } = verdict as Match;
  const [element] = elements;
  const print = (await driver.probe(alternatives[0]?.selector ?? '', 'look', {}))?.print ?? '';
  // A locator that found too much, or something hidden, may be cured by a change that the print does not show.
  const heal = {
    alternatives,
    title: element ? titleOf(element) : '',
    print: situation.look.count === 0 ? print : '',
    madeFor: madeFor(step, record),
    confidence,
  };
  const { found, applied } = driftHeal(step, heal, by ?? hinted?.by ?? 'rules', grounds);
  const described =
    element &&
    (elements.length > 1 ? `${elements.length} elements like ${describeElement(element)}` : describeElement(element));
  const comparison = { ...compare(record, runnerUp), found: described, evidence: grounds };
  return {
    found: { ...found, problem: problemOf(situation), comparison, ...(!hinted && { shows: element?.ref }) },
    applied,
  };
}

export function driftHeal(step: Step, heal: KnownHeal, by: Diagnosis['by'], grounds: string[]): EarlyHeal {
  const replacement = toReplacement(heal.alternatives);
  const review = by === 'model' ? ' The model chose it, so it needs a review.' : '';
  const did = `${toCode(step.selector)} is now ${replacement?.locator}: ${grounds.join(', ')}.${review}`;
  const found = {
    class: 'locator-drift' as const,
    problem: '',
    remedies: [],
    by,
    confidence: heal.confidence,
    replacement,
    comparison: { evidence: grounds },
  };
  return { found, applied: { worked: true, did, heal } };
}

export const madeFor = ({ purpose }: Step, record: GreenRecord | undefined): string =>
  `${purpose.asserts ? 'assertion' : purpose.need} ${record?.print ?? ''}`;

function toReplacement(alternatives: Alternative[]): Replacement | undefined {
  const [best] = alternatives;
  return best && { selector: best.selector, locator: toCode(best.selector), alternatives };
}

function problemOf({ selector, look, failure, step }: Situation): string {
  const code = toCode(selector);
  if (look.count === 0) return `${code} finds nothing.`;
  if (failure.type === 'ambiguous') return `${code} finds ${look.count} elements.`;
  return step.purpose.visible && !look.visible
    ? `${code} finds a hidden element.`
    : `${code} finds another element than before.`;
}

function compare(record: GreenRecord | undefined, other: Rejected | undefined): Comparison {
  return {
    evidence: [],
    ...(record && { recorded: describeElement(record.targets[0]), recordedPicture: record.picture }),
    ...(other && { runnerUp: { element: describeElement(other.element), score: other.score, rejected: other.why } }),
  };
}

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
