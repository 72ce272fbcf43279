import { areNested } from './element-record.js';
import type { Pairing } from './evidence/pairing.js';

const OWN_TRAITS = ['tag', 'classes', 'id', 'testId', 'attributes', 'size'] as const;

/**
 * Of the best candidate and those nested with it, the one that plays the recorded element's part. They share their
 * words and their surroundings, so only their own markup and size tell them apart.
 */
export function rightLayer<Candidate extends Pairing>(usable: Candidate[]): Candidate | undefined {
  const [best] = usable;
  if (!best) return undefined;
  const { target, candidate, question } = best;
  const layers = usable.filter((next) => next === best || areNested(next.candidate, candidate));
  // The inside of a control is worth keeping as the target only if it has a name to be found by.
  if (
    target.kind === 'control' &&
    (target.host === 0 || (candidate.classes.length === 0 && !question.purpose.readsText))
  ) {
    const host = candidate.lineage[candidate.host - 1];
    return layers.find((next) => next.candidate.ref === host?.ref) ?? best;
  }
  if (!best.sameName || best.anchors.length > 0 || (target.kind !== 'content' && !question.purpose.readsText))
    return best;
  const own = ({ likeness }: Pairing): number =>
    OWN_TRAITS.reduce((sum, trait) => sum + (likeness.traits[trait] ?? 0), 0);
  const text = layers.some((next) => next.candidate.text === target.text) ? target.text : candidate.text;
  return layers.filter((next) => next.candidate.text === text).sort((a, b) => own(b) - own(a))[0];
}
