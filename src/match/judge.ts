import type { Doubt, Reason } from '../reasons/reason.js';
import { subjectOf, textsOf } from '../selector/locator.js';
import type { Markup } from '../snapshot/facts.js';
import { oddsOf } from './confidence.js';
import { doubtOf } from './doubts/index.js';
import { lostAccessibility } from './doubts/lost-accessibility.js';
import { otherAddress } from './doubts/other-address.js';
import type { ElementRecord, SeenElement } from './element-record.js';
import { type Evidence, evidenceFor } from './evidence/evidence-for.js';
import { isHeir, type Pairing, pair } from './evidence/pairing.js';
import { Scorer } from './evidence/scorer.js';
import { type Question, staleUnits } from './question.js';
import { CREDIT, THRESHOLDS } from './thresholds.js';
import { isOpenToModel } from './verdict.js';
import { canTake } from './vetoes/cannot-act.js';
import { unmetText } from './vetoes/expected-value.js';
import { vetoOf, vetoOnTheSame } from './vetoes/index.js';
import { isContested } from './vetoes/known-rival.js';
import { faultIn } from './vetoes/shows-broken-text.js';

/** A candidate with everything that speaks for and against it. */
export interface Judged extends Pairing {
  veto: Reason | undefined;
  /** Why it cannot be used now, even if it is the right one. */
  obstacle: Reason | undefined;
  evidence: Evidence[];
}

/** Sets the vetoes and the evidence against one pairing. */
export function judge(pairing: Pairing): Judged {
  const obstacle = obstacleTo(pairing);
  const [veto, evidence] = [vetoOf(pairing), evidenceFor(pairing)];
  return { ...pairing, veto, obstacle, evidence: !veto && evidence.length > 0 && isContested(pairing) ? [] : evidence };
}

function obstacleTo({ target, candidate, question }: Pairing): Reason | undefined {
  if (!candidate.visible && (question.purpose.visible || target.visible)) return { key: 'hidden' };
  if (candidate.behindDialog && !target.behindDialog) return { key: 'behind-dialog' };
  return isHiddenFromRoles(candidate, question) ? { key: 'hidden-from-roles' } : undefined;
}

/** A role locator finds only what a screen reader would, and that is a part of what it checks. */
function isHiddenFromRoles(element: SeenElement, question: Question): boolean {
  const { units } = question;
  const goesByRole = staleUnits(question).some(
    ({ query }) => query?.by === 'role' && !query.states.some(([name]) => name === 'include-hidden'),
  );
  const isOwnRole = units[subjectOf(units)]?.query?.by === 'role';
  return goesByRole && isOutOfReach(isOwnRole ? [element, ...element.lineage] : element.lineage);
}

export const isOutOfReach = (line: Markup[]): boolean =>
  line.some(({ attrs }) => attrs['aria-hidden'] === 'true' || 'inert' in attrs);

/** The likeliest candidates within the locator's scope, best first. */
export function rank(target: SeenElement, record: ElementRecord, question: Question, scorer: Scorer): Judged[] {
  return question.candidates
    .filter((candidate) => isInScope(candidate, question))
    .map((candidate) => {
      const likeness = scorer.compare(target, candidate);
      const standing = question.alignment?.standingOf(target, candidate) ?? 'unknown';
      // What cannot take the action is only worth naming in a refusal, so it must not crowd out what can.
      return {
        candidate,
        likeness,
        order:
          (likeness.score + (isHeir({ standing }) ? CREDIT.heir : 0)) *
          (canTake(candidate, question.purpose.need) ? 1 : CREDIT.cannotAct),
      };
    })
    .sort((a, b) => b.order - a.order)
    .slice(0, THRESHOLDS.shortlist)
    .map(({ candidate, likeness }) => judge(pair({ target, candidate, record, question, scorer, likeness })));
}

export function isInScope({ lineage, ref }: SeenElement, { scope }: Question): boolean {
  return !scope || lineage.some((step) => scope.refs.has(step.ref)) || scope.refs.has(ref);
}

/** It has evidence, and is likelier to be the element than the element is to be gone. */
export const isPlausible = (judged: Judged): boolean =>
  !judged.veto && judged.evidence.length > 0 && oddsOf(judged) >= 1;

/** The evidence against an element that someone else has chosen: the model, or an earlier run. */
export function objectionTo(element: SeenElement, question: Question, record?: ElementRecord): Reason | undefined {
  if (!isInScope(element, question)) return { key: 'outside-scope' };
  if (record) {
    const judged = judgeAlone(element, question, record);
    const doubt = doubtOf(judged);
    return judged.veto ?? judged.obstacle ?? (doubt && !isOpenToModel(doubt) ? doubt : undefined);
  }
  const { purpose, units } = question;
  if (!canTake(element, purpose.need)) return { key: 'cannot-act' };
  if (purpose.visible && (!element.visible || element.behindDialog)) return { key: 'out-of-sight' };
  if (purpose.asserts && unmetText(units.slice(subjectOf(units)), element)) return { key: 'lacks-text' };
  return vetoWithoutRecord(element, question) ?? doubtWithoutRecord(element, question);
}

/** The same for an element that is known to be the recorded one. What is left is whether it is as the locator asks. */
export function objectionToTheSame(
  element: SeenElement,
  question: Question,
  record: ElementRecord,
): Reason | undefined {
  if (!isInScope(element, question)) return { key: 'outside-scope' };
  const judged = judgeAlone(element, question, record);
  return judged.obstacle ?? vetoOnTheSame(judged) ?? doubtWithoutRecord(element, question);
}

export function judgeAlone(candidate: SeenElement, question: Question, record: ElementRecord): Judged {
  const [[target], scorer] = [record.targets, new Scorer(question.candidates)];
  return judge(pair({ target, candidate, record, question, scorer, likeness: scorer.compare(target, candidate) }));
}

/** The checks that need only the locator and a candidate. */
export function vetoWithoutRecord(candidate: SeenElement, question: Question): Reason | undefined {
  if (isHiddenFromRoles(candidate, question)) return { key: 'hidden-from-roles' };
  const asked = question.units.flatMap(textsOf).flatMap(({ value, match }) => (match === 'pattern' ? [] : [value]));
  return faultIn(candidate, asked, candidate.kind === 'content' && question.purpose.readsText);
}

export const doubtWithoutRecord = (candidate: SeenElement, question: Question): Doubt | undefined =>
  lostAccessibility({ candidate, question }) ?? otherAddress({ candidate, question });
