import type { Disclosure } from '../dom/disclosures.js';
import type { Scroller } from '../dom/scrolling.js';
import type { Applied, Detection, Detector } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { pause, until } from '../engine/pause.js';
import { frameOf, type Situation } from '../engine/situation.js';
import { describeMarkup, quoted } from '../match/describe-element.js';
import { markupWords } from '../match/traits.js';
import { overlap } from '../match/words.js';
import { relocate } from '../relocate/relocate.js';
import { toCode } from '../selector/to-code.js';
import { isPositional, toUnits } from '../selector/units.js';

/** How many screens of one container are searched, in each direction. */
const SCREENS = 80;
const CONTAINERS = 3;
/** A frame or two, for the list to render what was scrolled to. */
const RENDER_MS = 45;
const LOADING_MS = 2000;

/** The element is in a closed disclosure, or is rendered only once it has been scrolled to. */
export const viewport: Detector = {
  class: 'viewport',
  async detect(situation) {
    const { step, selector, look, driver, record } = situation;
    if (!selector || step.mode === 'absence' || step.list || look.visible || situation.timeoutIsRequired)
      return undefined;
    if ((await pageProblem(driver, record))?.fatal) return undefined;
    const { verdict } = (await relocate(situation).catch(() => undefined)) ?? {};
    const hidden = verdict?.matched ? undefined : verdict?.obstructed;
    const closed = await (hidden
      ? driver.probeFrame(frameOf(situation), 'disclosuresAround', hidden.ref)
      : driver.probe(selector, 'disclosuresAround'));
    if (closed?.length) return folded(situation, closed);
    // In a virtual list, "the fifth row" is another row after every scroll.
    if (look.count > 0 || hidden || step.action === 'to.be.in.viewport' || toUnits(selector).some(isPositional))
      return undefined;
    const scrollers = likeliestFirst((await driver.probeFrame(frameOf(situation), 'scrollers')) ?? [], situation).slice(
      0,
      CONTAINERS,
    );
    if (scrollers.length === 0) return undefined;
    const apply = (): Promise<Applied> => scrollThrough(situation, scrollers);
    return {
      problem: `${toCode(selector)} may be rendered only when it is scrolled to.`,
      remedies: [{ name: 'scroll', plan: 'scroll until it appears', tentative: true, apply }],
    };
  },
};

function folded(situation: Situation, closed: Disclosure[]): Detection {
  const names = closed.map(({ name }) => quoted(name)).join(' and ');
  const problem = `The element is folded away under ${names}.`;
  const withhold = (why: string): Detection => ({ problem, remedies: [], withheld: { remedy: 'unfold', why } });
  if (situation.step.mode !== 'act') return withhold('whether it is shown may be what the test checks');
  if (closed.some(({ used }) => used)) return withhold('the test has clicked that already, so it should be open');
  const apply = async (): Promise<Applied> => {
    for (const { ref } of closed) await situation.driver.act(frameOf(situation), ref, { type: 'click' });
    return { worked: true, did: `Unfolded ${names}.` };
  };
  return { problem, remedies: [{ name: 'unfold', plan: 'unfold it', apply }] };
}

/** The container that held the element on the green run comes first. */
function likeliestFirst(scrollers: Scroller[], { record }: Situation): Scroller[] {
  const kinship = (scroller: Scroller): number =>
    Math.max(0, ...(record?.targets[0].lineage ?? []).map((step) => overlap(markupWords(step), markupWords(scroller))));
  return scrollers.toSorted((a, b) => kinship(b) - kinship(a));
}

async function scrollThrough(situation: Situation, scrollers: Scroller[]): Promise<Applied> {
  const { driver } = situation;
  const frame = frameOf(situation);
  for (const scroller of scrollers) {
    const moveTo = async (position: number): Promise<number> =>
      (await driver.probeFrame(frame, 'scrollTo', { ...scroller, position })) ?? 0;
    for (const direction of [1, -1]) {
      const position = await sweep(situation, scroller, direction, moveTo);
      if (position === undefined) continue;
      const what = scroller.tag === 'html' ? 'the page' : describeMarkup(scroller);
      return {
        worked: true,
        did: `Scrolled ${what} by ${Math.round(position - scroller.position)} px, until the element was rendered.`,
      };
    }
    await moveTo(scroller.position);
  }
  return { worked: false, why: 'scrolling did not bring it up', moot: true };
}

/** Gives the position at which the element appeared. */
async function sweep(
  situation: Situation,
  scroller: Scroller,
  direction: number,
  moveTo: (position: number) => Promise<number>,
): Promise<number | undefined> {
  const { driver, selector, step } = situation;
  const alreadyPending = driver.activity().pending.length;
  let position = scroller.position;
  for (let screen = 0, stuck = 0; screen < SCREENS && stuck < 2 && situation.timeLeft() > 1000; screen++) {
    const reached = await moveTo(position + direction * 0.85 * scroller.window);
    stuck = Math.abs(reached - position) < 1 ? stuck + 1 : 0;
    if (stuck > 0 && screen === 0) return undefined;
    position = reached;
    // At its end, a list may be about to load more.
    await pause(stuck > 0 ? 5 * RENDER_MS : RENDER_MS);
    await until(LOADING_MS, () => driver.activity().pending.length <= alreadyPending);
    if (step.isDone() || (await driver.probe(selector, 'look', {}))?.count) return position;
  }
  return undefined;
}
