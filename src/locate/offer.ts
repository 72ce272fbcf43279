import type { Driver } from '../driver/driver.js';
import { sketchOf } from '../engine/attachments.js';
import type { Applied, Detection, Situation } from '../engine/detector.js';
import type { GreenRecord } from '../engine/green-record.js';
import type { Hint, KnownHeal } from '../engine/known-heals.js';
import type { StepContext } from '../engine/step.js';
import type { Alternative, Comparison, Replacement } from '../events/finding.js';
import type { Candidate } from '../match/candidate.js';
import { areNested, describeElement, type SeenElement, titleOf } from '../match/element-record.js';
import { nameElements } from '../match/name-element.js';
import { sentence } from '../portable/text.js';
import { type Reason, say } from '../reasons/reason.js';
import { editOfElement } from './edit-of-element.js';
import type { Relocation } from './relocate.js';
import { renamesOf } from './renames-of.js';

/** Offers a relocation that has alternatives as a remedy, with the evidence for a reviewer. */
export async function offerRelocation(situation: Situation, found: Relocation, by?: 'model'): Promise<Detection> {
  const { record, driver, look } = situation;
  const { candidates, alternatives = [], hinted } = found;
  const chosen = found.chosen as Candidate;
  const { elements, evidence } = chosen;
  const [element] = elements;
  const runnerUp = candidates.find(
    (other) => other.answer !== 'heal' && other.elements[0] !== element && !areNested(other.elements[0], element),
  );
  // A locator that found too much, or something hidden, may be cured by a change that the fingerprint does not show.
  const seen = look.count === 0 ? await driver.look(alternatives[0]?.selector ?? '') : undefined;
  const heal = {
    ...toKnownHeal(chosen, alternatives, record),
    fingerprint: seen?.fingerprint ?? '',
    madeFor: madeFor(situation, record),
  };
  return {
    ...offer(situation, { ...heal, by: by ?? hinted?.by ?? 'rules', inTest: hinted?.inTest === true }, evidence, heal),
    problem: sentence(`${nameElements(elements)} is there, but ${symptomOf(situation)}`),
    appEdit: await editOfElement(situation, element),
    renames: by ? undefined : renamesOf(found.question, situation.test.typed.isWritable),
    comparison: { ...compare(record, runnerUp, elements), evidence: evidence.map(say) },
    shows: hinted ? undefined : element.ref,
  };
}

export function toKnownHeal(
  { elements: [element], confidence, wording }: Candidate,
  alternatives: Alternative[],
  record: GreenRecord | undefined,
): KnownHeal {
  const same = record && { element: { ref: element.ref, place: placeOf(record) } };
  return { alternatives, title: titleOf(element), fingerprint: '', madeFor: '', confidence, wording, ...same };
}

/** Offers a new selector as a remedy, whoever found it. `heal` is what to remember of it. */
export function offer({ step, driver }: StepContext, hint: Hint, evidence: Reason[], heal?: KnownHeal): Detection {
  const { alternatives, by, confidence, inTest } = hint;
  const replacement = toReplacement(driver, alternatives);
  const said = evidence.map(say);
  const review = by === 'model' ? ' The model chose it, so it needs a review.' : '';
  const did = `${driver.dialect.toCode(step.selector)} is now ${replacement?.locator}: ${said.join(', ')}.${review}`;
  const apply = async (): Promise<Applied> => ({ worked: true, did, heal });
  const remedy = { name: 'relocate', plan: `use ${replacement?.locator}`, isFromThisTest: inTest, apply };
  return { problem: '', remedies: [remedy], by, confidence, replacement, comparison: { evidence: said } };
}

export const madeFor = ({ step: { purpose }, test }: StepContext, record: GreenRecord | undefined): string =>
  `${purpose.asserts ? 'assertion' : purpose.need} ${record?.fingerprint ?? ''} ${test.matchSettings.healsRewording ? 'bold' : 'strict'}`;

/** A fingerprint starts with the path to its element. */
export const placeOf = ({ fingerprint }: { fingerprint: string }): string => fingerprint.replace(/:.*/, '');

export function toReplacement({ dialect }: Driver, alternatives: Alternative[]): Replacement | undefined {
  const [best] = alternatives;
  return best && { selector: best.selector, locator: dialect.toCode(best.selector), alternatives };
}

export const problemOf = (situation: Situation): string => `${symptomOf(situation)}.`;

function symptomOf({ driver, selector, look, failure, step }: Situation): string {
  const code = driver.dialect.toCode(selector);
  if (look.count === 0) return `${code} finds nothing`;
  if (failure.type === 'ambiguous') return `${code} finds ${look.count} elements`;
  return `${code} finds ${step.purpose.visible && !look.visible ? 'a hidden element' : 'another element than before'}`;
}

export function compare(
  record: GreenRecord | undefined,
  other: Candidate | undefined,
  now: SeenElement[] = [],
): Comparison {
  const [found] = now;
  return {
    evidence: [],
    markup: { recorded: record && describeElement(record.targets[0]), found: found && describeElement(found) },
    ...(record && {
      recorded: nameElements(record.targets, record.count),
      recordedSketch: sketchOf(record.targets[0]),
      recordedPicture: record.picture,
    }),
    ...(found && { found: nameElements(now), foundSketch: sketchOf(found) }),
    ...(other &&
      other.answer !== 'heal' && {
        runnerUp: { element: describeElement(other.elements[0]), score: other.confidence, rejected: say(other.why) },
      }),
  };
}
