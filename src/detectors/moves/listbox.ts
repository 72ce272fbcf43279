import { describeMatch, readPage } from '../../driver/questions.js';
import { type Applied, frameOf, type Situation } from '../../engine/detector.js';
import { pageProblem } from '../../engine/page-problem.js';
import { until } from '../../engine/pause.js';
import type { Outcome } from '../../engine/step.js';
import { compare } from '../../locate/offer.js';
import { opensListbox, type SeenElement, titleOf, withLineage } from '../../match/element-record.js';
import { nameAlone } from '../../match/name-element.js';
import { sameText } from '../../match/text/words.js';
import { quoted, sentence } from '../../portable/text.js';
import { REVEAL_MS } from '../has-appeared.js';
import type { Move } from './move.js';
import { standIn } from './stand-in.js';

/** A `select` has become a control that opens a list. Users would see that, so no run heals it. */
export const listbox: Move = async (situation) => {
  const { step, selector, look, failure, driver } = situation;
  if (step.option === undefined || look.count !== 1 || failure.type !== 'wrong-element') return undefined;
  const [element] = (await describeMatch(driver, selector))?.elements ?? [];
  if (!element || !opensListbox(element) || (await pageProblem(driver, situation.record))?.fatal) return undefined;
  const { option } = step;
  const apply = (): Promise<Applied> => pick(situation, element.ref, option);
  return {
    problem: sentence(`${nameAlone(element)} is no longer a select, but opens a list`),
    comparison: { ...compare(situation.record, undefined), found: nameAlone(element) },
    remedies: [{ name: 'pick-option', plan: 'open it and click the option', isTry: true, standsIn: true, apply }],
  };
};

/** `selectOption` takes an option's words or its value. */
export function optionAmong(elements: SeenElement[], option: string): SeenElement | undefined {
  const hasValue = ({ attrs }: SeenElement): boolean =>
    [attrs.value, attrs['data-value'], attrs['data-key']].includes(option);
  const tests = [
    (it: SeenElement) => titleOf(it) === option,
    hasValue,
    (it: SeenElement) => sameText(titleOf(it), option),
  ];
  return tests.map((test) => elements.filter(test)).find((found) => found.length === 1)?.[0];
}

async function pick(situation: Situation, opener: number, option: string): Promise<Applied> {
  const { driver, selector } = situation;
  const frame = frameOf(situation);
  let chosen: SeenElement | undefined;
  const isListed = async (): Promise<boolean> => {
    const page = await readPage(driver, frame);
    const elements = page && !('tooMany' in page) ? withLineage(page, []) : [];
    chosen = optionAmong(
      elements.filter(({ role, visible }) => role === 'option' && visible),
      option,
    );
    return chosen !== undefined;
  };
  const outcome = await standIn(situation, selector, async (): Promise<Outcome> => {
    await driver.act(frame, opener, { type: 'click' });
    await until(REVEAL_MS, isListed);
    if (!chosen) return { ok: false, ...situation.failure, finish: () => undefined };
    await driver.act(frame, chosen.ref, { type: 'click' });
    return { ok: true, finish: () => [option] };
  });
  if (!chosen || !outcome.ok) {
    await driver.keyboard?.pressEscape();
    return { worked: false, why: { key: 'no-such-option' } };
  }
  const name = titleOf(chosen);
  return {
    worked: true,
    did: `The select is now a listbox. Opened it, and clicked ${quoted(name)}.`,
    suggestion: { kind: 'listbox', name: name === option ? undefined : name },
    outcome,
  };
}
