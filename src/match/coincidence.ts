import { type ElementRecord, titleOf } from './element-record.js';
import type { Pairing } from './pairing.js';
import type { Question } from './question.js';
import { THRESHOLDS } from './weights.js';
import { squash } from './words.js';

/**
 * Whether a candidate may share the recorded name or address by chance: it is somewhere else or looks nothing like
 * the element, on a page that is full of controls which the record does not know.
 */
export function mayBeCoincidence({ target, candidate, anchors, likeness, record, question }: Pairing): boolean {
  if (likeness.score >= THRESHOLDS.strayScore || anchors.some((anchor) => anchor !== 'address')) return false;
  const { position = 1, neighbours = 0, size = 1 } = likeness.traits;
  const hasStrayed =
    (position < 0.6 && neighbours < 0.5) || size < 0.15 || (target.kind !== candidate.kind && position < 0.85);
  return hasStrayed && isCrowded(record, question);
}

function isCrowded(record: ElementRecord, { candidates }: Question): boolean {
  const known = new Set(record.known.map(squash));
  const controls = candidates.filter(({ kind, host, visible }) => kind === 'control' && host === 0 && visible);
  const names = new Set(controls.map((control) => squash(titleOf(control))));
  const newcomers = [...names].filter((name) => !known.has(name)).length;
  return newcomers > Math.min(THRESHOLDS.newcomers, Math.max(4, names.size - newcomers));
}
