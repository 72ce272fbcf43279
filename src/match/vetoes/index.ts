import type { Pairing } from '../pairing.js';
import { cannotAct } from './cannot-act.js';
import { expectedValue } from './expected-value.js';
import { knownRival } from './known-rival.js';
import { lostState } from './lost-state.js';
import { mereWrapper } from './mere-wrapper.js';
import { otherContext } from './other-context.js';
import { otherMeaning } from './other-meaning.js';
import { otherRow } from './other-row.js';
import { parameter } from './parameter.js';

/** Evidence against a candidate. It completes "It was rejected because …". Neither a score nor the model overrules it. */
export type Veto = (pairing: Pairing) => string | undefined;

const VETOES: Veto[] = [
  cannotAct,
  parameter,
  otherMeaning,
  otherRow,
  lostState,
  expectedValue,
  otherContext,
  knownRival,
  mereWrapper,
];

export function vetoOf(pairing: Pairing): string | undefined {
  for (const veto of VETOES) {
    const why = veto(pairing);
    if (why) return why;
  }
  return undefined;
}
