import type { Doubt, Reason } from '../reasons/reason.js';
import type { Candidate } from './candidate.js';
import {
  areNested,
  controlOf,
  describeContext,
  type ElementRecord,
  hasSameName,
  isOutOfReach,
  lineOf,
  type SeenElement,
  titleOf,
} from './element-record.js';
import { evidenceFor, type Worded } from './evidence.js';
import { namesOf } from './hooks.js';
import { nameElement } from './name-element.js';
import { isAligned, isPickedByPosition, type Objection, type Pair } from './pair.js';
import { ownUnits, type Purpose, type Question, staleUnits, textsAsked } from './question.js';
import { orderOf, type Ranked, rank } from './rank/rank.js';
import { CHANGES, RULE_OUT } from './rules.js';
import { sameText } from './text/words.js';
import { NOT_COMPARED, wordingOf } from './wording.js';

/** The least probability of being the element. */
const CONFIDENCE = {
  heal: 0.65,
  healByHook: 0.5, // It has kept a hook of its own, or is in the one container that the locator names.
  proposal: 0.2,
};
const LEAD = {
  tie: 0.5, // Log-odds. With a smaller lead in identity, two are tied.
  place: 3, // But the one that has this lead from its place, in another row or section, is the element.
  proposal: 1.5, // A proposal may be so far behind the best.
};

interface Judged extends Ranked, Worded {
  ruledOut: Reason | undefined;
  /** Why it cannot be used now, even if it is the right one. */
  obstacle: Reason | undefined;
  objections: Objection[];
  evidence: Reason[];
}

/** Asks four questions: which element is it, is it ruled out, does it say the same, and has anything else changed. */
export function decideElement(record: ElementRecord, question: Question, target: SeenElement): Candidate[] {
  // Of two that are about as likely, the one that has more than its place in common comes first.
  const standing = (next: Judged): number =>
    orderOf(next) + LEAD.tie * Number(next.evidence.some(({ key }) => key !== 'aligned'));
  const judged = rank(record, question, target)
    .map(judge)
    .sort((a, b) => standing(b) - standing(a));
  const running = contenders(judged);
  const all = running.reduce((sum, { score }) => sum + Math.exp(score), 1);
  // One that is at fault and unlikely stands in nobody's way.
  const best =
    running.find(({ score, objections }) => score >= 0 || objections.every(({ doubt }) => doubt)) ?? running[0];
  const candidates = judged.map((next) =>
    answerFor(next, running, best, running.includes(next) ? Math.exp(next.score) / all : 0),
  );
  return candidates.sort((a, b) => precedenceOf(b) - precedenceOf(a));
}

/** Among refusals, one that is probably the element comes first. */
function precedenceOf({ answer, confidence }: Candidate): number {
  if (answer === 'refuse') return Number(confidence >= 0.5);
  return answer === 'heal' ? 3 : 2;
}

export function judge(ranked: Ranked): Judged {
  const objections: Objection[] = [];
  const obstacle = obstacleTo(ranked);
  for (const rule of Object.values(RULE_OUT)) {
    const objection = rule(ranked);
    if (objection?.doubt) objections.push(objection);
    else if (objection)
      return { ...ranked, wording: NOT_COMPARED, ruledOut: objection, obstacle, objections, evidence: [] };
  }
  const worded = { ...ranked, wording: wordingOf(ranked) };
  objections.push(...Object.values(CHANGES).flatMap((rule) => rule(worded) ?? []));
  return { ...worded, ruledOut: undefined, obstacle, objections, evidence: evidenceFor(worded) };
}

function obstacleTo({ target, candidate, question }: Pair): Reason | undefined {
  const isTouchable = touchedPartOf(candidate, question.purpose) !== undefined;
  if (!candidate.visible && !isTouchable && (question.purpose.visible || target.visible)) return { key: 'hidden' };
  if (candidate.behindDialog && !target.behindDialog) return { key: 'behind-dialog' };
  // A role locator finds only what a screen reader would, and that is a part of what it checks.
  const goesByRole = staleUnits(question).some(
    ({ query }) => query?.by === 'role' && !query.states.some(([name]) => name === 'include-hidden'),
  );
  const line = ownUnits(question)[0]?.query?.by === 'role' ? lineOf(candidate) : candidate.lineage;
  return goesByRole && isOutOfReach(line) ? { key: 'hidden-from-roles' } : undefined;
}

/** The candidates that share the probability, best first. A button and the span in it are one, and the better stands for both. */
function contenders(judged: Judged[]): Judged[] {
  const open = judged.filter(({ ruledOut }) => !ruledOut);
  // A page often keeps a hidden copy of a control, as for a narrow screen.
  const isSpareCopy = (hidden: Judged): boolean =>
    open.some(
      (other) =>
        !other.obstacle &&
        other.evidence.length > 0 &&
        (other.identity > hidden.identity - LEAD.tie || areOne(other.candidate, hidden.candidate)),
    );
  const running: Judged[] = [];
  for (const next of open) {
    if (
      (next.obstacle && isSpareCopy(next)) ||
      (!triesEachLayer(next) && running.some(({ candidate }) => areOne(candidate, next.candidate)))
    )
      continue;
    const [best] = running;
    if (!(best && isPickedByPosition(best) && !isPickedByPosition(next))) running.push(next);
  }
  return running;
}

/** With no record, nothing tells which of some nested elements a step reads. */
const triesEachLayer = ({ record, question }: Pair): boolean =>
  record.isPartial === true && question.purpose.readsText && !question.isList;

const areOne = (a: SeenElement, b: SeenElement): boolean =>
  areNested(a, b) || a.touchedAt === b.ref || b.touchedAt === a.ref;

function answerFor(judged: Judged, running: Judged[], best: Judged | undefined, probability: number): Candidate {
  const { target, candidate, evidence, objections, wording, question, record } = judged;
  const tied = running.includes(judged)
    ? running.find((other) => other !== judged && areTied(judged, other))
    : undefined;
  const doubts: Doubt[] = [
    ...(tied ? [{ doubt: 'tie', key: 'tie', other: nameElement(tied.candidate) } as const] : []),
    ...objections.filter(
      (objection): objection is Doubt =>
        objection.doubt !== undefined &&
        !(objection.doubt === 'wording' && question.healsRewording && !record.isPartial),
    ),
  ];
  const hasOwnHook = judged.anchors.some((anchor) => anchor !== 'address') || question.scope?.refs.size === 1;
  const isSure =
    record.isPartial ||
    (probability >= (hasOwnHook ? CONFIDENCE.healByHook : CONFIDENCE.heal) && !isKnownByPlaceAlone(judged));
  if (!isSure || judged !== best) doubts.push({ doubt: 'evidence', key: 'may-be-chance' });
  const answer = {
    elements: [toBeUsed(judged)] as [SeenElement],
    confidence: Math.round(100 * probability) / 100,
    evidence,
    wording: { before: wording.before, now: wording.now },
    hasSameName:
      hasSameName(target, candidate) &&
      (target.role === candidate.role || (target.kind === 'control' && candidate.kind === 'control')),
    isAligned: isAligned(judged),
    doubts,
  };
  const refuse = (why: Reason): Candidate => ({ ...answer, answer: 'refuse', why });
  const against = judged.ruledOut ?? objections.find(({ doubt }) => !doubt);
  if (against) return refuse(against);
  if (judged.obstacle)
    return {
      ...answer,
      answer: 'refuse',
      why: judged.obstacle,
      isObstructed: judged === best && evidence.length > 0 && probability >= 0.5,
    };
  if (!best || !running.includes(judged)) return refuse({ key: 'less-alike' });
  const isBehind = judged.score < best.score - LEAD.proposal;
  if (isBehind && Math.exp(best.score) >= 1 && best.evidence.length > 0)
    return refuse({ key: 'original-is-there', other: nameElement(best.candidate) });
  const isFoundAgain = judged.standing === 'same-content' && evidence.some(({ key }) => key !== 'aligned');
  // The ranker has seen few rebuilt pages, and underrates an element that stands where the recorded one stood.
  const isLikely = probability >= CONFIDENCE.proposal || isNear(judged) || isFoundAgain || hasAskedName(judged);
  if (evidence.length === 0 || (!record.isPartial && (isBehind || !isLikely))) return refuse({ key: 'no-evidence' });
  const [why] = doubts;
  return why ? { ...answer, answer: 'propose', why } : { ...answer, answer: 'heal' };
}

/** It is the same sort of thing, among the same neighbours or again in a dialog. */
const isNear = ({ target, candidate, neighbours, question }: Pair): boolean =>
  target.kind === candidate.kind &&
  question.purpose.need !== 'any' &&
  (neighbours >= 0.5 || (target.context.dialog !== '' && candidate.context.dialog !== ''));

/** A control that is called just what the locator asks for, whatever its role has become. */
function hasAskedName({ target, candidate, question }: Pair): boolean {
  const asked = textsAsked(question);
  const areControls = target.kind === 'control' && candidate.kind === 'control';
  return areControls && asked.length > 0 && asked.every(({ value }) => sameText(value, titleOf(candidate)));
}

/** Two are tied if they say the same, and nothing but their places tells which is the recorded one. */
function areTied(one: Judged, other: Judged): boolean {
  if (other.objections.some(({ doubt }) => !doubt)) return false;
  if (one.record.isPartial)
    return (
      !areOne(one.candidate, other.candidate) && [one, other].every(({ evidence }) => evidence[0]?.key === 'own-words')
    );
  const sayTheSame =
    titleOf(one.candidate) === titleOf(other.candidate) ||
    [one, other].every(({ wording }) => wording.answer === 'same');
  const areSideBySide =
    describeContext(one.candidate) === describeContext(other.candidate) ||
    Math.abs(one.score - other.score) < LEAD.place;
  return sayTheSame && areSideBySide && Math.abs(one.identity - other.identity) < LEAD.tie;
}

/** A hidden input is used through the part that a user touches, and a control rather than a nameless span in it. */
function toBeUsed({ target, candidate, question: { candidates, purpose, found, isList } }: Pair): SeenElement {
  const wasControl =
    target.kind === 'control' &&
    (controlOf(target).tag === target.tag || (purpose.need === 'click' && candidate.tag !== target.tag));
  const isWhole = wasControl || (namesOf(candidate).length === 0 && (isList || !purpose.readsText));
  const ref =
    touchedPartOf(candidate, purpose) ??
    (isWhole && !found?.refs.includes(candidate.ref) ? controlOf(candidate).ref : candidate.ref);
  return ref === candidate.ref ? candidate : (candidates.find((other) => other.ref === ref) ?? candidate);
}

const touchedPartOf = ({ touchedAt }: SeenElement, { need, visible }: Purpose): number | undefined =>
  visible && (need === 'click' || need === 'check') ? touchedAt : undefined;

/** Only a field with no label is healed on nothing but its place: its step goes on to show what it takes. */
const isKnownByPlaceAlone = ({ evidence, target, candidate }: Judged): boolean =>
  evidence.every(({ key }) => key === 'aligned') &&
  !(target.kind === 'field' && target.attrs.name === candidate.attrs.name);
