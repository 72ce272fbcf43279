import { describeMatch } from '../driver/questions.js';
import type { Applied, Detector, Situation } from '../engine/detector.js';
import { frameOf } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { until } from '../engine/pause.js';
import { compare } from '../locate/offer.js';
import type { SeenElement } from '../match/element-record.js';
import { describeElement, opensListbox, titleOf, withLineage } from '../match/element-record.js';
import { sameText } from '../match/text/words.js';
import { quoted } from '../portable/text.js';
import { queryCall } from '../selector/locator.js';
import { REVEAL_MS } from './tucked-away.js';

/** In a run of `repair`: a `select` has become a control that opens a list. Users would see that, so no run heals it. */
export const listbox: Detector = {
  class: 'form-state',
  async detect(situation) {
    const { step, selector, look, failure, driver, test } = situation;
    if (!test.trial || step.option === undefined || look.count !== 1 || failure.type !== 'wrong-element')
      return undefined;
    const [element] = (await describeMatch(driver, selector))?.elements ?? [];
    if (!element || !opensListbox(element) || (await pageProblem(driver, situation.record))?.fatal) return undefined;
    const { option } = step;
    const apply = (): Promise<Applied> => pick(situation, element.ref, option);
    const problem = `${describeElement(element)} is no longer a select, but opens a list.`;
    const comparison = { ...compare(situation.record, undefined), found: describeElement(element) };
    return { problem, comparison, remedies: [{ name: 'pick-option', plan: 'open it and click the option', apply }] };
  },
};

async function pick(situation: Situation, opener: number, option: string): Promise<Applied> {
  const { driver } = situation;
  const frame = frameOf(situation);
  const find = async (match: 'exact' | 'loose'): Promise<SeenElement | undefined> => {
    const query = queryCall({ by: 'role', role: 'option', name: { value: option, match }, states: [] });
    const selector = driver.dialect.print([...frame, query]);
    const seen = (await driver.count(selector)) === 1 ? await describeMatch(driver, selector) : undefined;
    return seen && withLineage(seen, []).find((element) => sameText(titleOf(element), option));
  };
  await driver.act(frame, opener, { type: 'click' });
  await until(REVEAL_MS, async () => (await find('loose')) !== undefined || (await find('exact')) !== undefined);
  const exact = await find('exact');
  const chosen = exact ?? (await find('loose'));
  if (!chosen) {
    await driver.keyboard?.pressEscape();
    return { worked: false, why: { key: 'no-such-option' } };
  }
  await driver.act(frame, chosen.ref, { type: 'click' });
  return {
    worked: true,
    did: `The select is now a listbox. Opened it, and clicked ${quoted(titleOf(chosen))}.`,
    suggestion: { kind: 'listbox', exact: exact !== undefined },
    outcome: { ok: true, finish: () => [option] },
  };
}
