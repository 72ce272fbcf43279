import type { Detection, Situation } from '../engine/detector.js';
import { matchOnPage, type PageMatch } from '../locate/match-on-page.js';
import { alternativesFor } from '../locate/write/write-selectors.js';
import { isInScope } from '../match/question.js';

/** For `repair`: the step that would do in the test what a remedy is about to do to the element `ref`. */
export async function stepFor(
  situation: Situation,
  gesture: 'click' | 'hover',
  ref: number,
): Promise<Pick<Detection, 'suggestion'>> {
  const match = situation.test.trial && (await matchOnPage(situation, situation.selector).catch(() => undefined));
  const selector = match && (await selectorOfNewStep(situation, match, ref));
  return selector ? { suggestion: { kind: 'steps', place: 'before', steps: [{ gesture, selector }] } } : {};
}

/** What still works of the step's own locator may hold the test's parameters, so a new one starts with that if it can. */
export async function selectorOfNewStep(
  situation: Situation,
  match: PageMatch,
  ref: number,
): Promise<string | undefined> {
  const element = match.question.candidates.find((candidate) => candidate.ref === ref);
  if (!element) return undefined;
  const scope = isInScope(element, match.question) ? match.question.scope : undefined;
  const start = match.question.units.slice(0, scope?.units ?? 0);
  if (scope?.refs.size === 1 && scope.refs.has(ref)) return situation.driver.dialect.print([...match.frame, ...start]);
  const purpose = { need: 'click', visible: true, asserts: false, readsText: false } as const;
  const question = { ...match.question, units: start, scope, purpose };
  const [best] = await alternativesFor(situation, { ...match, question }, [element], undefined, 1);
  return best?.selector;
}
