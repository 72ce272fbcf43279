import { refsOf } from '../driver/questions.js';
import type { Situation } from '../engine/detector.js';
import { clicksTheMiddle } from '../engine/detector.js';
import type { Hint } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import type { Alternative } from '../events/finding.js';
import { type Candidate, isTie, obstructedAmong } from '../match/candidate.js';
import type { SeenElement } from '../match/element-record.js';
import { hasSameName } from '../match/element-record.js';
import { holdsAround } from '../match/holds.js';
import type { Anchor } from '../match/hooks.js';
import { LIMITS } from '../portable/limits.js';
import type { Reason } from '../reasons/reason.js';
import { dependenciesOf } from '../selector/dependencies.js';
import { ENTER_FRAME, splitAtFrame, type Unit } from '../selector/locator.js';
import { firstThatHolds } from './known-heal.js';
import { type Asker, findsExactly, matchOnPage, type PageMatch } from './match-on-page.js';
import { alternativesFor } from './write/write-selectors.js';

/** Where a stale locator's element is now, or why that cannot be said. */
export interface Relocation extends PageMatch {
  /** Present when an element was chosen, may be healed to, and can be written as a selector. */
  alternatives?: Alternative[];
  /** Why nothing may be healed here, whatever `decide` says. */
  barred?: Reason;
  /** The heal was known already. */
  hinted?: Hint;
  /** It is about a frame or a filter that the locator rests on, and not about the step's own element. */
  isOfDependency?: boolean;
}

const relocations = new WeakMap<Situation, Promise<Relocation | undefined>>();

/** Gives `undefined` when the locator has not drifted. Several detectors ask, and the page is read once. */
export function relocate(situation: Situation): Promise<Relocation | undefined> {
  const known = relocations.get(situation) ?? search(situation);
  relocations.set(situation, known);
  return known;
}

async function search(situation: Situation): Promise<Relocation | undefined> {
  const { step, selector, look, record, driver, test, key, failure } = situation;
  const isAmbiguous = failure.type === 'ambiguous';
  if (!selector || selector !== step.selector || !situation.canRetarget) return undefined;
  if (step.mode === 'absence' && !isAmbiguous) return undefined;
  if (look.count > 0 && (step.list || (!record && !isAmbiguous))) return undefined;
  const mended = look.count === 0 ? await mendDependencies(situation) : { selectors: [selector] };
  if (!('selectors' in mended)) return mended.refused && { ...mended.refused, isOfDependency: true };
  const [current = selector] = mended.selectors;
  const here = await matchOnPage(await askerFor(situation), current, record);
  if (!here || (look.count > 0 && !isAmbiguous && !isDisplaced(situation, here))) return undefined;
  // Another test may have taken the first of several on purpose, so its record does not say what this one means.
  if (isAmbiguous && !record?.isOwn) return { ...here, chosen: undefined, barred: { key: 'none-is-meant' } };
  const found = { ...here, chosen: here.chosen && (await asTouched(situation, here, here.chosen)) };

  const { hint, chosen: known } = (await firstThatHolds(situation, found, test.heals.hintsFor(selector, key))) ?? {};
  const match = known
    ? { ...found, chosen: known }
    : found.chosen
      ? found
      : ((await searchFrames(situation, found)) ?? found);
  const { chosen } = match;
  const isSameElement = known !== undefined && known.elements[0].ref === hint?.element?.ref;
  const problem = await pageProblem(driver, record, found.question.page, isSameElement, found.frame);
  if (problem && (problem.fatal || !(chosen?.hasSameName || known))) return { ...match, barred: problem.reason };
  if (!chosen) return match;

  const whole = current === selector ? [] : await confirmed(situation, mended.selectors, chosen.elements);
  const written = hint?.title !== undefined ? hint.alternatives : whole;
  return withSelectors(situation, { ...match, hinted: hint }, chosen.elements, written);
}

/** All that a live step can tell `decide`, beyond its record and its page. */
export async function askerFor({
  driver,
  test,
  step,
  key,
  look,
  selector,
  failure,
  record,
}: Situation): Promise<Asker> {
  const refs = look.count > 0 ? await refsOf(driver, selector) : undefined;
  const found = refs?.length ? { refs, isAmbiguous: failure.type === 'ambiguous' } : undefined;
  const ledTo = record && test.records.headingBehind(record);
  return {
    driver,
    test,
    step,
    found,
    ledTo,
    earlier: test.records.seenBefore(key),
    rewordings: test.heals.rewordings(),
  };
}

/** A locator that still finds an element has drifted only if its step needs another. Mostly the trouble is elsewhere. */
function isDisplaced({ look, step }: Situation, { chosen }: PageMatch): boolean {
  return (
    chosen !== undefined && (chosen.elements[0].ref !== look.ref || (look.veiled === true && clicksTheMiddle(step)))
  );
}

/** An input under its own placeholder is clicked on its wrapper, and what Selenium cannot reach on its component. */
export async function asTouched(
  { step, driver }: Situation,
  { frame, question }: PageMatch,
  candidate: Candidate,
): Promise<Candidate> {
  const [element] = candidate.elements;
  if (!clicksTheMiddle(step)) return candidate;
  const scopes = [...(question.scope?.refs ?? [])];
  const ref =
    (step.purpose.isHandedOver && (await driver.layers?.hostToTouch?.(frame, element.ref, scopes))) ||
    (element.tag === 'input' && (await driver.layers?.wrapperToTouch?.(frame, element.ref)));
  const touched = question.candidates.find((other) => other.ref === ref);
  return touched ? { ...candidate, elements: [touched] } : candidate;
}

/** Every choice ends here, whoever made it: it needs a selector, and one that the user has not told us to forget. */
export async function withSelectors(
  situation: Situation,
  relocation: Relocation,
  elements: SeenElement[],
  known: Alternative[] = [],
): Promise<Relocation> {
  const { test, key, record } = situation;
  const [first] = relocation.hinted?.alternatives ?? [];
  const written = known.length > 0 ? known : await alternativesFor(situation, relocation, elements, record);
  const alternatives = first ? [first, ...written.filter(({ selector }) => selector !== first.selector)] : written;
  if (alternatives.length === 0) return { ...relocation, barred: { key: 'no-selector' } };
  if (!test.memoryReader.decisions()) return { ...relocation, barred: { key: 'decisions-unread' } };
  if (test.heals.isForgotten(key, alternatives)) return { ...relocation, barred: { key: 'forgotten' } };
  return { ...relocation, alternatives };
}

async function confirmed({ driver }: Situation, selectors: string[], elements: SeenElement[]): Promise<Alternative[]> {
  const fits = await Promise.all(selectors.map((selector) => findsExactly(driver, selector, elements)));
  return selectors.filter((_, index) => fits[index]).map((selector) => ({ selector }));
}

/** Heals a stale frame or `has` filter by its own record. Gives the selectors that result, best first. */
async function mendDependencies(situation: Situation): Promise<{ selectors: string[] } | { refused?: Relocation }> {
  const { driver, test, key, step } = situation;
  const { parse, print } = driver.dialect;
  const findsAny = async (locator: Unit[]): Promise<boolean> => Boolean((await driver.look(print(locator)))?.count);
  let selectors = [step.selector];
  for (const [index, written] of dependenciesOf(parse(step.selector)).entries()) {
    const dependency = dependenciesOf(parse(selectors[0] ?? ''))[index];
    if (!dependency || (await findsAny(dependency.locator))) continue;
    // What a filter asks for is still on the page, so it is the filtered part that is stale, or the filter that fails.
    if (dependency.inner && (await findsAny(dependency.inner))) continue;
    const record = test.records.find(test.records.partKey(key, print(written.locator)));
    const isFrame = dependency.inner === undefined;
    const purpose = { need: isFrame ? 'frame' : 'any', visible: false, readsText: false, asserts: !isFrame } as const;
    const asker = { driver, test, step: { purpose, list: (record?.count ?? 1) > 1 } };
    // A filter by a text is met by any element that has it, so its twins are no rivals.
    const asked =
      record && dependency.byText
        ? { ...record, rivals: record.rivals.filter((rival) => !hasSameName(rival, record.targets[0])) }
        : record;
    const match = await matchOnPage(asker, print(dependency.locator), asked);
    if (!match) return {};
    const [best] = match.candidates;
    // Whichever element has the text now, the step's own element has yet to be matched.
    const hasText = best?.answer === 'propose' && best.evidence.some(({ key }) => key === 'same-text');
    if (dependency.byText && hasText && best.doubts.every(({ doubt }) => doubt === 'tie' || doubt === 'evidence')) {
      selectors = [print(dependency.byText)];
      continue;
    }
    if (!match.chosen) return { refused: match };
    const { elements } = match.chosen;
    const alternatives = await alternativesFor(situation, match, elements, record);
    const [first, ...rest] = alternatives.map(({ selector }) =>
      dependency.splice(parse(selector), (unit) => holdsAround(unit, elements[0])),
    );
    // A label that has moved into its control is another element in each, and only its text serves them all.
    selectors = [...(record ? [first, dependency.byText] : [dependency.byText, first]), ...rest].flatMap((whole) =>
      whole ? print(whole) : [],
    );
    if (selectors.length === 0) return { refused: { ...match, barred: { key: 'filter-unwritable' } } };
  }
  return { selectors };
}

/** An element that has moved into a frame. Adverts say the same words, so its id or name must have held too. */
async function searchFrames(
  situation: Situation,
  { frame, question, candidates }: PageMatch,
): Promise<PageMatch | undefined> {
  const { record, step, look, driver } = situation;
  if (!record || step.list || look.count > 0 || obstructedAmong(candidates) || isTie(candidates)) return undefined;
  const { parse, print } = driver.dialect;
  const frames = question.candidates.filter(({ kind, visible }) => kind === 'frame' && visible).slice(0, LIMITS.frames);
  const afresh = { frame, question: { ...question, units: [], scope: undefined } };
  const { inner } = splitAtFrame(parse(situation.selector));
  const matches: PageMatch[] = [];
  for (const owner of frames) {
    const [named] = await alternativesFor(situation, afresh, [owner], undefined, 1);
    const inside =
      named && (await matchOnPage(situation, print([...parse(named.selector), ENTER_FRAME, ...inner]), record));
    const evidence = inside?.chosen?.evidence ?? [];
    const isAnchored = evidence.some((next) => next.key === 'same-anchor' && GIVEN_NAMES.includes(next.anchor));
    if (inside && isAnchored && evidence.some(({ key }) => key === 'same-name')) matches.push(inside);
  }
  return matches.length === 1 ? matches[0] : undefined;
}

const GIVEN_NAMES: string[] = ['id', 'test id', 'name attribute'] satisfies Anchor[];
