import { areNested } from './element-record.js';
import { hasSameId, isHeir } from './evidence/pairing.js';
import type { Judged } from './judge.js';
import { UNMOVED } from './thresholds.js';
import { isNotAsAsked } from './vetoes/index.js';

/** The recorded element itself, if it is there and has evidence against it. Nothing beside it may then stand in. */
export function spoiltOriginal(judged: Judged[]): Judged | undefined {
  const itself = judged.filter((next) => next.candidate.kind === next.target.kind && isItself(next));
  return itself.every(({ veto, obstacle }) => veto ?? obstacle) ? itself[0] : undefined;
}

const isItself = (judged: Judged): boolean =>
  hasSameId(judged) || (isHeir(judged) && (judged.neighbours ?? 0) >= UNMOVED);

/** What is around an element, or in it, has its words but not the state or the variant that it has lost. */
export const standsInForOneNotAsAsked = ({ candidate }: Pick<Judged, 'candidate'>, judged: Judged[]): boolean =>
  judged.some(
    (other) => other.veto && other.evidence.length > 0 && areNested(other.candidate, candidate) && isNotAsAsked(other),
  );
