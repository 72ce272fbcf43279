import type { Reason } from '../../reasons/reason.js';
import type { Pairing } from '../evidence/pairing.js';
import { cannotAct } from './cannot-act.js';
import { earlierScreen } from './earlier-screen.js';
import { expectedValue } from './expected-value.js';
import { knownRival } from './known-rival.js';
import { lostQualifier } from './lost-qualifier.js';
import { lostState } from './lost-state.js';
import { mereMention } from './mere-mention.js';
import { mereWrapper } from './mere-wrapper.js';
import { otherContainer } from './other-container.js';
import { otherContext } from './other-context.js';
import { otherItem } from './other-item.js';
import { otherMeaning } from './other-meaning.js';
import { otherRow } from './other-row.js';
import { otherVariant } from './other-variant.js';
import { parameter } from './parameter.js';
import { showsBrokenText } from './shows-broken-text.js';

/** Evidence against a candidate. Neither a score nor the model overrules it. */
export type Veto = (pairing: Pairing) => Reason | undefined;

const NOT_AS_ASKED: Veto[] = [lostState, lostQualifier, otherVariant];

const VETOES: Veto[] = [
  cannotAct,
  showsBrokenText,
  parameter,
  otherMeaning,
  otherRow,
  otherItem,
  ...NOT_AS_ASKED,
  expectedValue,
  otherContext,
  otherContainer,
  knownRival,
  earlierScreen,
  mereWrapper,
  mereMention,
];

export function vetoOf(pairing: Pairing, vetoes: Veto[] = VETOES): Reason | undefined {
  for (const veto of vetoes) {
    const why = veto(pairing);
    if (why) return why;
  }
  return undefined;
}

/** Whether the candidate lacks a state or a variant that the locator asks for, or is broken. */
export const isNotAsAsked = (pairing: Pairing): boolean =>
  [...NOT_AS_ASKED, showsBrokenText].some((veto) => veto(pairing));

/** The vetoes that hold even if the candidate is the recorded element. */
export const vetoOnTheSame = (pairing: Pairing): Reason | undefined =>
  vetoOf(pairing, [cannotAct, showsBrokenText, parameter, ...NOT_AS_ASKED, expectedValue, earlierScreen]);
