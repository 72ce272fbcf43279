import type { Hint } from '../engine/known-heals.js';
import { pageProblem } from '../engine/page-problem.js';
import type { Situation } from '../engine/situation.js';
import type { Alternative } from '../events/finding.js';
import type { Sighting } from '../match/element-record.js';
import { alternativesFor } from './alternatives-for.js';
import { checkHint } from './check-hint.js';
import { findsExactly } from './finds-exactly.js';
import { matchOnPage, type PageMatch } from './match-on-page.js';
import { mendPivots } from './mend-pivots.js';
import { reconcile } from './reconcile.js';
import { searchFrames } from './search-frames.js';

/** Where a stale locator's element is now, or why that cannot be said. */
export interface Relocation extends PageMatch {
  /** Present when the element was matched, may be healed to, and can be written as a selector. */
  alternatives?: Alternative[];
  /** Why nothing may be healed here, whatever the matcher says. */
  barred?: string;
  /** The heal was known already. */
  hinted?: Hint;
}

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
  const here = await matchOnPage({ driver, test, step, earlier: test.records.seenBefore(key) }, current, record);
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

async function confirmed({ driver }: Situation, selectors: string[], elements: Sighting[]): Promise<Alternative[]> {
  const fits = await Promise.all(selectors.map((selector) => findsExactly(driver, selector, elements)));
  return selectors.filter((_, index) => fits[index]).map((selector) => ({ selector }));
}
