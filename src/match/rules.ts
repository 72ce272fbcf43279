import { cannotAct } from './cannot-act.js';
import { lostAbility } from './changes/ability.js';
import { otherContainer } from './changes/container.js';
import { otherLook } from './changes/look.js';
import { noRecord } from './changes/no-record.js';
import { lostName, lostRole } from './changes/role.js';
import { otherAttribute } from './changes/stale-attributes.js';
import { lostClass, lostState, otherItem, otherVariant, standIn } from './changes/stale-hooks.js';
import { newTwin, stillFound } from './changes/still-found.js';
import { expectedText, otherQuestion, otherWords, showsBrokenText } from './changes/words.js';
import type { Worded } from './evidence.js';
import type { Rule } from './pair.js';
import type { Ranked } from './rank/rank.js';
import { earlierScreen } from './rule-out/earlier-screen.js';
import { knownRival } from './rule-out/known-rival.js';
import { otherDialog, otherHeading, otherLabel, otherLandmark, otherRow } from './rule-out/other-place.js';
import { missingParameter, notAMatch, otherPosition } from './rule-out/parameter.js';

/** Is it another element? One that these refuse is out of the running, and takes nothing from the others' confidence. */
export const RULE_OUT: Record<string, Rule<Ranked>> = {
  cannotAct,
  missingParameter,
  notAMatch,
  knownRival,
  otherRow,
  otherLabel,
  otherDialog,
  otherLandmark,
  otherHeading,
  earlierScreen,
};

/** Has it changed? One that these refuse may still be the element, so nothing else is healed to in its place. */
export const CHANGES: Record<string, Rule<Worded>> = {
  showsBrokenText,
  expectedText,
  otherWords,
  otherQuestion,
  lostRole,
  lostName,
  lostAbility,
  otherLook,
  otherItem,
  lostState,
  otherVariant,
  lostClass,
  standIn,
  otherAttribute,
  otherContainer,
  otherPosition,
  newTwin,
  stillFound,
  noRecord,
};
