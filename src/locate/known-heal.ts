import type { Look } from '../driver/look.js';
import { describeMatch, refsOf } from '../driver/questions.js';
import { type Detection, frameOf, type Situation } from '../engine/detector.js';
import type { Hint, KnownHeal } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import { busyness } from '../engine/settling.js';
import type { StepContext } from '../engine/step.js';
import type { SeenElement } from '../match/element-record.js';
import { titleOf } from '../match/element-record.js';
import { objectionTo, objectionToTheSame } from '../match/judge.js';
import { sameText } from '../match/text/words.js';
import type { Refusal } from '../match/verdict.js';
import { isOpenToModel } from '../match/verdict.js';
import type { Reason } from '../reasons/reason.js';
import { isSelfContained } from '../selector/conditions.js';
import { findsExactly, type PageMatch } from './match-on-page.js';
import { madeFor, offer, placeOf } from './offer.js';

const CARRIED_CONFIDENCE = 0.8; // For a heal that is carried over from another locator, and has none of its own.

const CHECKS_PRESENCE =
  /^(waitFor|findElement|until\.|to\.be\.(visible|hidden|attached|detached|in\.viewport)|to\.have\.count)/;

/** The first of some known heals that the page bears out, with the match that it gives. */
export async function firstThatHolds(
  situation: Situation,
  match: PageMatch,
  hints: Hint[],
): Promise<{ hint: Hint; hinted: PageMatch } | undefined> {
  for (const known of hints) {
    const hint = await stillFinding(situation, known);
    const hinted = await checkHint(situation, match, hint);
    if (hinted) return { hint, hinted };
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

/**
 * Rule "unproven heal": checks a known heal against the page. It holds if the matcher finds the same elements; or
 * if the matcher lacks evidence, nothing speaks against the element, and it is still called what it was called.
 */
async function checkHint(situation: Situation, match: PageMatch, hint: Hint): Promise<PageMatch | undefined> {
  const [{ driver, step }, { verdict, question }] = [situation, match];
  const selector = hint.alternatives[0]?.selector ?? '';
  if (verdict.matched) {
    const counts = !hint.isFromElsewhere || hint.element?.ref === verdict.elements[0]?.ref;
    return counts && (await findsExactly(driver, selector, verdict.elements)) ? match : undefined;
  }
  const refs = (await refsOf(driver, selector)) ?? [];
  const elements = question.candidates.filter(({ ref }) => refs.includes(ref));
  const [element] = elements;
  if (!element || (elements.length > 1 && !step.list) || verdict.isTie) return undefined;
  const evidence: Reason[] = [{ key: hint.inTest ? 'healed-in-test' : 'healed-before' }];
  const confidence = hint.confidence ?? CARRIED_CONFIDENCE;
  return bearsOut(situation, match, hint, element)
    ? { ...match, verdict: { matched: true, elements, evidence, sure: false, confidence } }
    : undefined;
}

function bearsOut(
  { record, step }: Situation,
  { verdict, question }: PageMatch,
  hint: Hint,
  element: SeenElement,
): boolean {
  const { proposal } = verdict as Refusal;
  const hasSameTitle = sameText(hint.title ?? '', titleOf(element));
  // This test has settled which element the words stand for. Only a check that they are shown takes them as its subject.
  const isSettled = hint.inTest && hasSameTitle && !CHECKS_PRESENCE.test(step.action);
  const asked = isSettled ? { ...question, purpose: { ...question.purpose, asserts: false } } : question;
  // Two steps that found one element on the green run find one now, whatever it has come to say in between.
  const isAsBefore =
    record && !step.list && hint.element?.ref === element.ref && hint.element.place === placeOf(record);
  if (isAsBefore && !objectionToTheSame(element, asked, record)) return true;
  // Another test's pass is the evidence that this step's own record is short of.
  const isOnlyUnsure = record && proposal?.why.doubt === 'evidence' && proposal.elements[0] === element;
  if (isOnlyUnsure && !step.list && !hint.byModel && !objectionTo(element, asked, record)) return true;
  if (hint.isFromElsewhere) return false;

  // Other words need someone's say, and a heal that the rules made under other settings is nobody's.
  if (proposal?.why.doubt === 'wording' && !hint.inTest && !hint.byModel) return false;
  const isSame = hint.inTest || (!step.list && hasSameTitle);
  const isFree = hint.inTest && (step.list || !record);
  const isDoubted = proposal !== undefined && !isOpenToModel(proposal.why);
  return isSame && ((isFree && !isDoubted) || !objectionTo(element, asked, record));
}

/**
 * The quick check of a heal that has passed the full one in this test: it was made for the same step, its element is
 * exactly as it was then, the page is still the right one, and the old selector still finds nothing.
 */
export async function unchangedHeal(context: StepContext, hint: Hint): Promise<Detection | undefined> {
  const { step, driver, test, key } = context;
  const { inTest, by, byModel, ...heal } = hint;
  const [{ fingerprint }, selector, record] = [heal, heal.alternatives[0]?.selector, test.records.find(key)];
  if (!selector || !fingerprint || step.list || heal.madeFor !== madeFor(context, record)) return undefined;
  if (![step.selector, selector].map(driver.dialect.parse).every(isSelfContained)) return undefined;
  const request = { fingerprint, act: step.act, onlyVisible: driver.seesOnlyVisible };
  const [matches, isSame, seen] = await Promise.all([
    driver.count(step.selector),
    !busyness(driver, record) && driver.shortcuts?.confirm(frameOf({ driver, selector }), request),
    describeMatch(driver, selector),
  ]);
  return matches === 0 && isSame && seen && !(await pageProblem(driver, record, seen.page))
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
