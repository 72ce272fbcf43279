import type { Situation } from '../engine/situation.js';
import { pivotsOf } from '../selector/pivots.js';
import { alternativesFor } from './alternatives-for.js';
import { matchOnPage } from './match-on-page.js';
import type { Relocation } from './relocate.js';

/** Heals a stale frame or `has` filter by its own record. Gives the selectors that result, best first. */
export async function mendPivots(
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
      { driver, test, step: { purpose, list: (record?.count ?? 1) > 1 } },
      pivot.selector,
      record,
    );
    if (!match) return { refused: undefined };
    if (!match.verdict.matched)
      return { refused: { ...match, verdict: { ...match.verdict, open: [], proposal: undefined } } };
    const alternatives = await alternativesFor(situation, match, match.verdict.elements, record);
    selectors = alternatives.flatMap(({ selector }) => pivot.splice(selector) ?? []);
    if (selectors.length === 0) return { refused: { ...match, barred: 'its filter cannot be rewritten' } };
  }
  return { selectors };
}
