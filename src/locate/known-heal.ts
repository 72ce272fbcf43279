import type { Look } from '../driver/look.js';
import { describeMatch, refsOf } from '../driver/questions.js';
import { type Detection, frameOf, type Situation } from '../engine/detector.js';
import type { Hint, KnownHeal } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import { busyness } from '../engine/settling.js';
import type { StepContext } from '../engine/step.js';
import { type Candidate, isTie, objectionTo } from '../match/candidate.js';
import { areNested, titleOf } from '../match/element-record.js';
import { ignoresText, type Question, textsAsked } from '../match/question.js';
import { sameText } from '../match/text/words.js';
import type { Doubt } from '../reasons/reason.js';
import { isSelfContained } from '../selector/conditions.js';
import { findsExactly, type PageMatch } from './match-on-page.js';
import { madeFor, offer, placeOf } from './offer.js';

const CARRIED_CONFIDENCE = 0.8; // For a heal that is carried over from another locator, and has none of its own.

/** The first of some known heals that the page bears out, with the candidate that it names. */
export async function firstThatHolds(
  situation: Situation,
  match: PageMatch,
  hints: Hint[],
): Promise<{ hint: Hint; chosen: Candidate } | undefined> {
  for (const known of hints) {
    const hint = await stillFinding(situation, known);
    const chosen = await candidateFor(situation, match, hint);
    if (chosen) return { hint, chosen };
  }
  return undefined;
}

/**
 * The element of this test's heal may have other words by now, and then only some of its selectors find it. One whose
 * text is read may also have been drawn anew, in the same place.
 */
async function stillFinding({ driver, step }: Situation, hint: Hint): Promise<Hint> {
  const { element, alternatives, fingerprint = '' } = hint;
  if (!element || step.list) return hint;
  const looks = await Promise.all(alternatives.map(({ selector }) => driver.look(selector)));
  const isIt = (look: Look | undefined): boolean =>
    look?.count === 1 &&
    (look.ref === element.ref || (step.purpose.readsText && placeOf(look) === placeOf({ fingerprint })));
  const ref = looks.find(isIt)?.ref;
  return ref === undefined
    ? hint
    : { ...hint, element: { ...element, ref }, alternatives: alternatives.filter((_, at) => isIt(looks[at])) };
}

/** Rule "unproven heal": a known heal takes from the same candidates as a new one. It makes up only for a lack of evidence. */
async function candidateFor(situation: Situation, match: PageMatch, hint: Hint): Promise<Candidate | undefined> {
  const { driver, step, record } = situation;
  const { candidates, chosen, question } = match;
  const selector = hint.alternatives[0]?.selector ?? '';
  if (chosen) {
    const counts = !hint.isFromElsewhere || hint.element?.ref === chosen.elements[0].ref;
    return counts && (await findsExactly(driver, selector, chosen.elements)) ? chosen : undefined;
  }
  const refs = (await refsOf(driver, selector)) ?? [];
  const [first, ...rest] = question.candidates.filter(({ ref }) => refs.includes(ref));
  if (!first || (rest.length > 0 && !step.list)) return undefined;
  // A list, or a step with no record, has no element of its own to be told by. It follows the test's heal unless its likeliest is at fault.
  const [best] = candidates;
  const follows = hint.inTest && !hint.isFromElsewhere && (step.list || !record) && !isTie(candidates);
  const named = follows
    ? best
    : candidates.find(({ elements: [element] }) => element.ref === first.ref || areNested(element, first));
  if (!named) return undefined;
  const { element } = hint;
  const isAsBefore = record !== undefined && element?.ref === first.ref && element.place === placeOf(record);
  const holds = (): boolean => {
    if (follows) return named.confidence < 0.5 || !objectionTo(named);
    if (isAsBefore) return isStillTheElement(named, hint, question);
    return isVouchedFor(named, hint, situation, named === best);
  };
  if (!holds()) return undefined;
  return {
    ...named,
    elements: [first, ...rest],
    evidence: [{ key: hint.inTest ? 'healed-in-test' : 'healed-before' }],
    confidence: hint.confidence ?? CARRIED_CONFIDENCE,
    hasSameName: false,
  };
}

/** Two steps that found one element on the green run find one now. What `repair` is trying, it tries in both. */
function isStillTheElement(candidate: Candidate, { isGuess }: Hint, question: Question): boolean {
  if (candidate.answer === 'refuse' && objectionTo(candidate) === candidate.why) return false;
  // The nearest record may be from before the text changed, and the assertion judges that text itself.
  const { purpose } = question;
  const judgesText = purpose.asserts && !ignoresText(purpose) && textsAsked(question).length === 0;
  const isAnswered = ({ doubt, key }: Doubt): boolean =>
    doubt === 'evidence' || doubt === 'scope' || doubt === 'tie' || (judgesText && key === 'reworded-text');
  return isGuess === true || candidate.doubts.every(isAnswered);
}

function isVouchedFor(candidate: Candidate, hint: Hint, { record, step }: Situation, isBest: boolean): boolean {
  const [element] = candidate.elements;
  if (objectionTo(candidate) || step.list) return false;
  const hasSameTitle = sameText(hint.title ?? '', titleOf(element));
  // Other words need someone's say, and a heal that the rules made under other settings is nobody's.
  if (candidate.doubts.some(({ doubt }) => doubt === 'wording'))
    return hint.byModel === true && hasSameTitle && !hint.isFromElsewhere;
  // Another test's pass is the evidence that this step's own record is short of.
  if (record && (isBest || candidate.answer === 'propose') && !hint.byModel) return true;
  return !hint.isFromElsewhere && (hint.inTest || hasSameTitle);
}

/**
 * The quick check of a heal that has passed the full one in this test: it was made for the same step, its element is
 * exactly as it was then, the page is still the right one, and the old selector still finds nothing.
 */
export async function unchangedHeal(context: StepContext, hint: Hint): Promise<Detection | undefined> {
  const { step, driver, test, key } = context;
  const { inTest, by, byModel, ...heal } = hint;
  const { fingerprint } = heal;
  const selector = heal.alternatives[0]?.selector;
  const record = test.records.find(key);
  if (!selector || !fingerprint || step.list || heal.madeFor !== madeFor(context, record)) return undefined;
  if (![step.selector, selector].map(driver.dialect.parse).every(isSelfContained)) return undefined;
  const request = { fingerprint, act: step.act, onlyVisible: driver.seesOnlyVisible };
  const [matches, isSame, seen] = await Promise.all([
    driver.count(step.selector),
    !busyness(driver, record) && driver.shortcuts?.confirm(frameOf({ driver, selector }), request),
    describeMatch(driver, selector),
  ]);
  return matches === 0 &&
    isSame &&
    seen &&
    !(await pageProblem(driver, record, seen.page, false, frameOf({ driver, selector })))
    ? offer(context, hint, [{ key: 'as-when-healed' }], heal as KnownHeal)
    : undefined;
}

/**
 * The heal of this test that applies to a check for absence whose own selector finds nothing. One from another page, or
 * of a longer selector, counts only if it finds something: the check would otherwise pass while its element is there.
 */
export async function healedEarlier(context: StepContext, hint: Hint | undefined): Promise<Detection | undefined> {
  const { step, test, driver } = context;
  const leads = hint?.inTest ? [hint] : test.heals.leadsFor(step.selector);
  if (leads.length === 0 || (await driver.count(step.selector)) !== 0) return undefined;
  for (const lead of leads) {
    if (lead === hint || (await driver.count(lead.alternatives[0]?.selector ?? '')))
      return offer(context, lead, [{ key: 'healed-in-test' }]);
  }
  return undefined;
}
