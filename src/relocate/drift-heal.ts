import type { Applied, Detection, Found } from '../engine/detector.js';
import type { KnownHeal } from '../engine/known-heals.js';
import type { GreenRecord } from '../engine/records.js';
import type { Site, Situation } from '../engine/situation.js';
import type { Step } from '../engine/step.js';
import type { Alternative, Comparison, Diagnosis, Replacement } from '../events/finding.js';
import { describeElement, describeElements } from '../match/describe-element.js';
import { titleOf } from '../match/element-record.js';
import type { Match, Rejected } from '../match/verdict.js';
import { toCode } from '../selector/to-code.js';
import type { Relocation } from './relocate.js';

/** A new selector for a stale one, worked out and ready to be adopted. */
export interface DriftHeal {
  found: Found;
  applied: Applied & { worked: true };
}

/** The heal for a relocation that has alternatives, with the evidence for a reviewer. */
export async function healOf(
  situation: Situation,
  { verdict, alternatives = [], hinted }: Relocation,
  by?: Diagnosis['by'],
): Promise<DriftHeal> {
  const { step, record, driver } = situation;
  const { elements, grounds, confidence, runnerUp } = verdict as Match;
  const [element] = elements;
  const print = (await driver.probe(alternatives[0]?.selector ?? '', 'look', {}))?.print ?? '';
  // A locator that found too much, or something hidden, may be cured by a change that the print does not show.
  const heal = {
    alternatives,
    title: element ? titleOf(element) : '',
    print: situation.look.count === 0 ? print : '',
    madeFor: madeFor(situation, record),
    confidence,
  };
  const { found, applied } = driftHeal(step, heal, by ?? hinted?.by ?? 'rules', grounds);
  const comparison = { ...compare(record, runnerUp), found: describeElements(elements), evidence: grounds };
  return {
    found: { ...found, problem: problemOf(situation), comparison, ...(!hinted && { shows: element?.ref }) },
    applied,
  };
}

export function driftHeal(step: Step, heal: KnownHeal, by: Diagnosis['by'], grounds: string[]): DriftHeal {
  const replacement = toReplacement(heal.alternatives);
  const did = describeHeal(step, replacement, by, grounds);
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

export function describeHeal(
  step: Step,
  replacement: Replacement | undefined,
  by: Diagnosis['by'],
  grounds: string[],
): string {
  const review = by === 'model' ? ' The model chose it, so it needs a review.' : '';
  return `${toCode(step.selector)} is now ${replacement?.locator}: ${grounds.join(', ')}.${review}`;
}

export function asDetection({ found, applied }: DriftHeal): Detection {
  const plan = `use ${found.replacement?.locator}`;
  return { ...found, remedies: [{ name: 'relocate', plan, apply: async (): Promise<Applied> => applied }] };
}

export const madeFor = ({ step: { purpose }, test }: Site, record: GreenRecord | undefined): string =>
  `${purpose.asserts ? 'assertion' : purpose.need} ${record?.print ?? ''} ${test.policy.healsRewording ? 'bold' : 'strict'}`;

export function toReplacement(alternatives: Alternative[]): Replacement | undefined {
  const [best] = alternatives;
  return best && { selector: best.selector, locator: toCode(best.selector), alternatives };
}

export function problemOf({ selector, look, failure, step }: Situation): string {
  const code = toCode(selector);
  if (look.count === 0) return `${code} finds nothing.`;
  if (failure.type === 'ambiguous') return `${code} finds ${look.count} elements.`;
  return step.purpose.visible && !look.visible
    ? `${code} finds a hidden element.`
    : `${code} finds another element than before.`;
}

export function compare(record: GreenRecord | undefined, other: Rejected | undefined): Comparison {
  return {
    evidence: [],
    ...(record && { recorded: describeElement(record.targets[0]), recordedPicture: record.picture }),
    ...(other && { runnerUp: { element: describeElement(other.element), score: other.score, rejected: other.why } }),
  };
}
