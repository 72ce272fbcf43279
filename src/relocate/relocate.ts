import type { Hint } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import type { GreenRecord } from '../engine/records.js';
import type { Situation } from '../engine/situation.js';
import type { Alternative } from '../events/finding.js';
import type { Sighting } from '../match/element-record.js';
import { LIMITS } from '../portable/limits.js';
import { pivotsOf } from '../selector/pivots.js';
import { ENTER_FRAME } from '../selector/split-selector.js';
import { splitAtFrame } from '../selector/units.js';
import { checkHint } from './check-hint.js';
import { matchOnPage, type PageMatch } from './match-on-page.js';
import { reconcile } from './reconcile.js';
import { writeSelectors } from './write-selectors.js';

/** Where a stale locator's element is now, or why that cannot be said. */
export interface Relocation extends PageMatch {
  /** Present when the element was matched, may be healed to, and can be written as a selector. */
  alternatives?: Alternative[];
  /** Why nothing may be healed here, whatever the matcher says. */
  barred?: string;
  /** The heal was known already. */
  hinted?: Hint;
}

const MOST_ALTERNATIVES = 10;
const relocations = new WeakMap<Situation, Promise<Relocation | undefined>>();

/** Gives `undefined` when the locator has not drifted. Several detectors ask, and the page is read once. */
export function relocate(situation: Situation): Promise<Relocation | undefined> {
  const known = relocations.get(situation) ?? search(situation);
  relocations.set(situation, known);
  return known;
}

async function search(situation: Situation): Promise<Relocation | undefined> {
  const { step, selector, look, record, driver, test, key } = situation;
  if (!selector || selector !== step.selector || step.mode === 'absence' || !situation.canRetarget) return undefined;
  if (look.count > 0 && (step.list || (!record && situation.failure.type !== 'ambiguous'))) return undefined;
  const mended = look.count === 0 ? await mendPivots(situation) : { selectors: [selector] };
  if ('refused' in mended) return mended.refused;
  const [current = selector] = mended.selectors;
  const here = await matchOnPage(situation, current, record);
  const found: Relocation | undefined = here && look.count > 0 ? await reconcile(situation, here) : here;
  if (!found || found.barred) return found;

  const hint = test.heals.hintFor(selector, key);
  const hinted = hint && (await checkHint(situation, found, hint));
  const match = hinted ?? (found.verdict.matched ? found : ((await searchFrames(situation, found)) ?? found));
  const problem = await pageProblem(driver, record, found.question.page);
  const isSure = match.verdict.matched && (match.verdict.sure === 'name' || hinted);
  if (problem && (problem.fatal || !isSure)) return { ...match, barred: problem.says };
  if (!match.verdict.matched) return match;

  const { elements } = match.verdict;
  const whole = current === selector ? [] : await confirmed(situation, mended.selectors, elements);
  const known = hinted && hint.title !== undefined ? hint.alternatives : whole;
  const written = known.length > 0 ? known : await alternativesFor(situation, match, elements, record);
  const alternatives = hinted
    ? [
        ...hint.alternatives.slice(0, 1),
        ...written.filter(({ selector: next }) => next !== hint.alternatives[0]?.selector),
      ]
    : written;
  if (alternatives.length === 0)
    return { ...match, barred: 'no selector that keeps its conditions finds exactly the matched elements' };
  if (test.heals.isForgotten(key, alternatives))
    return { ...match, barred: 'this heal was dropped with the command forget' };
  return { ...match, alternatives, ...(hinted && { hinted: hint }) };
}

export function alternativesFor(
  { driver, test, step }: Situation,
  { frame, question }: PageMatch,
  elements: Sighting[],
  record: GreenRecord | undefined,
  most: number = MOST_ALTERNATIVES,
): Promise<Alternative[]> {
  const allowed = test.typed.hideInSelector(step.selector).match(/‹\w+›/g) ?? ([] as string[]);
  const isWritable = (selector: string): boolean =>
    (test.typed.hideInSelector(selector).match(/‹\w+›/g) ?? []).every((mark) => allowed.includes(mark));
  return writeSelectors(driver, {
    frame,
    question,
    elements,
    recorded: record?.targets[0],
    testIdAttribute: test.testIdAttribute,
    isWritable,
    most,
  });
}

async function confirmed({ driver }: Situation, selectors: string[], elements: Sighting[]): Promise<Alternative[]> {
  const wanted = elements.map(({ ref }) => ref).join();
  const found = await Promise.all(selectors.map((selector) => driver.probe(selector, 'refsOf')));
  return selectors.filter((_, index) => found[index]?.join() === wanted).map((selector) => ({ selector }));
}

/** Heals a stale frame or `has` filter by its own record. Gives the selectors that result, best first. */
async function mendPivots(
  situation: Situation,
): Promise<{ selectors: string[] } | { refused: Relocation | undefined }> {
  const { driver, test, key, step } = situation;
  let selectors = [step.selector];
  for (const [index, written] of pivotsOf(step.selector).entries()) {
    const pivot = pivotsOf(selectors[0] ?? '')[index];
    if (!pivot || (await driver.probe(pivot.selector, 'look', {}))?.count) continue;
    // What a filter asks for is still on the page, so it is the filtered part that is stale, or the filter that fails.
    const isAround = pivot.inner && (await driver.probe(pivot.inner, 'look', {}))?.count;
    if (isAround) continue;
    const record = test.records.find(test.records.partKey(key, written.selector));
    const isFrame = pivot.inner === undefined;
    const purpose = {
      ...step.purpose,
      need: isFrame ? 'frame' : 'any',
      visible: false,
      readsText: false,
      asserts: !isFrame,
    } as const;
    const match = await matchOnPage(
      { driver, step: { purpose, list: (record?.count ?? 1) > 1 } },
      pivot.selector,
      record,
    );
    if (!match) return { refused: undefined };
    if (!match.verdict.matched) return { refused: { ...match, verdict: { ...match.verdict, open: [] } } };
    const alternatives = await alternativesFor(situation, match, match.verdict.elements, record);
    selectors = alternatives.flatMap(({ selector }) => pivot.splice(selector) ?? []);
    if (selectors.length === 0) return { refused: { ...match, barred: 'its filter cannot be rewritten' } };
  }
  return { selectors };
}

/** An element that has moved into a frame. Adverts say the same words, so its id or name must have held too. */
async function searchFrames(
  situation: Situation,
  { frame, question, verdict }: PageMatch,
): Promise<PageMatch | undefined> {
  const { record, step, selector } = situation;
  if (
    !record ||
    step.list ||
    situation.look.count > 0 ||
    verdict.matched ||
    verdict.obstructed ||
    verdict.key === 'tie'
  )
    return undefined;
  const frames = question.candidates.filter(({ kind, visible }) => kind === 'frame' && visible).slice(0, LIMITS.frames);
  const matches: PageMatch[] = [];
  for (const owner of frames) {
    const [named] = await alternativesFor(
      situation,
      { frame, question: { ...question, units: [], scope: undefined }, verdict },
      [owner],
      undefined,
      1,
    );
    const inside =
      named &&
      (await matchOnPage(situation, `${named.selector} >> ${ENTER_FRAME} >> ${splitAtFrame(selector).inner}`, record));
    const { grounds = [] } = inside?.verdict.matched ? inside.verdict : {};
    if (
      inside &&
      grounds.includes('the same name') &&
      grounds.some((ground) => /the same (id|test id|name attribute)$/.test(ground))
    )
      matches.push(inside);
  }
  return matches.length === 1 ? matches[0] : undefined;
}
