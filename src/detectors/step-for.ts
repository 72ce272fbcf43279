import type { Detection, Situation } from '../engine/detector.js';
import { matchOnPage } from '../locate/match-on-page.js';
import { alternativesFor } from '../locate/write/write-selectors.js';

/** For `repair`: the step that would do in the test what a remedy is about to do to the element `ref`. */
export async function stepFor(
  situation: Situation,
  gesture: 'click' | 'hover',
  ref: number,
): Promise<Pick<Detection, 'suggestion'>> {
  const match = situation.test.trial && (await matchOnPage(situation, situation.selector).catch(() => undefined));
  const elements = match?.question.candidates.filter((candidate) => candidate.ref === ref) ?? [];
  if (!match || elements.length === 0) return {};
  // What still works of the locator may hold the test's parameters, so the new one starts with it.
  const { units, scope } = match.question;
  const start = units.slice(0, scope?.units ?? 0);
  const { print } = situation.driver.dialect;
  if (scope?.refs.size === 1 && scope.refs.has(ref))
    return { suggestion: { kind: 'step', gesture, selector: print([...match.frame, ...start]) } };
  const question = { ...match.question, units: start };
  const [best] = await alternativesFor(situation, { ...match, question }, elements, undefined, 1);
  return best ? { suggestion: { kind: 'step', gesture, selector: best.selector } } : {};
}
