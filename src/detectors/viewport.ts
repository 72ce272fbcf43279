import { activityOf } from '../driver/activity.js';
import type { Disclosure, Scroller } from '../driver/capabilities.js';
import {
  type Applied,
  type Detection,
  type Detector,
  frameOf,
  leadsToAction,
  nameOfTarget,
  type Situation,
} from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { pause, until } from '../engine/pause.js';
import { relocate } from '../locate/relocate.js';
import { obstructedAmong } from '../match/candidate.js';
import { markupWords } from '../match/hooks.js';
import { withHook } from '../match/name-element.js';
import { overlap } from '../match/text/words.js';
import { quoted, sentence } from '../portable/text.js';
import type { Reason } from '../reasons/reason.js';
import { isPositional } from '../selector/locator.js';
import { broughtIntoReach } from './apps-job.js';
import { stepFor } from './step-for.js';

const SCREENS = 80; // Searched in each direction of a container. An endless list has no other end.
const CONTAINERS = 3; // The likeliest that are scrolled. More would use up the budget.
const RENDER_MS = 45; // A frame or two, for the list to render what was scrolled to.
const LIST_END_MS = 225; // At its end, a list may be about to load more.
const LOADING_MS = 2000; // For the request that a scroll has set off.
const SCROLL_SHARE = 0.85; // Of the window, so that no row falls between two screens.
const SCROLL_BACK_MS = 1000; // Kept out of the budget, to put the page back and diagnose.

/** The element is in a closed disclosure, or is rendered only once it has been scrolled to. */
export const viewport: Detector = {
  class: 'viewport',
  async detect(situation) {
    const { step, selector, look, driver, record } = situation;
    if (!selector || step.mode === 'absence' || step.list || look.visible || situation.timeoutIsRequired)
      return undefined;
    if ((await pageProblem(driver, record))?.fatal) return undefined;
    const hidden = obstructedAmong((await relocate(situation).catch(() => undefined))?.candidates ?? []);
    const closed = await driver.disclosures?.around(hidden ? { frame: frameOf(situation), ref: hidden.ref } : selector);
    if (closed?.length) return folded(situation, closed);
    // In a virtual list, "the fifth row" is another row after every scroll.
    if (
      look.count > 0 ||
      hidden ||
      step.action === 'to.be.in.viewport' ||
      driver.dialect.parse(selector).some(isPositional)
    )
      return undefined;
    const all = (await driver.scrolling?.scrollers(frameOf(situation))) ?? [];
    const scrollers = likeliestFirst(all, situation).slice(0, CONTAINERS);
    if (scrollers.length === 0 || (await broughtIntoReach(situation))) return undefined;
    const apply = (): Promise<Applied> => scrollThrough(situation, scrollers);
    return {
      problem: sentence(`${await nameOfTarget(situation)} may be rendered only when it is scrolled to`),
      remedies: [{ name: 'scroll', plan: 'scroll until it appears', tentative: true, apply }],
    };
  },
};

async function folded(situation: Situation, closed: Disclosure[]): Promise<Detection> {
  const names = closed.map(({ name }) => quoted(name)).join(' and ');
  const problem = sentence(`${await nameOfTarget(situation)} is folded away behind ${names}`);
  const withhold = (why: Reason): Detection => ({ problem, remedies: [], withheld: { remedy: 'unfold', why } });
  if (!leadsToAction(situation.step)) return withhold({ key: 'shown-is-checked' });
  if (closed.some(({ used }) => used)) return withhold({ key: 'unfolded-before' });
  const appsJob = await broughtIntoReach(situation);
  if (appsJob) return withhold(appsJob);
  const apply = async (): Promise<Applied> => {
    const [only, another] = closed;
    const step = only && !another ? await stepFor(situation, 'click', only.ref) : {};
    for (const { ref } of closed) await situation.driver.act(frameOf(situation), ref, { type: 'click' });
    return { ...step, worked: true, did: `Unfolded ${names}.` };
  };
  return { problem, remedies: [{ name: 'unfold', plan: 'unfold it', apply }] };
}

/** The container that held the element on the green run comes first. */
function likeliestFirst(scrollers: Scroller[], { record }: Situation): Scroller[] {
  const similarity = (scroller: Scroller): number =>
    Math.max(0, ...(record?.targets[0].lineage ?? []).map((step) => overlap(markupWords(step), markupWords(scroller))));
  return scrollers.toSorted((a, b) => similarity(b) - similarity(a));
}

async function scrollThrough(situation: Situation, scrollers: Scroller[]): Promise<Applied> {
  const { driver } = situation;
  const frame = frameOf(situation);
  for (const scroller of scrollers) {
    const moveTo = async (position: number): Promise<number> =>
      (await driver.scrolling?.scrollTo(frame, scroller, position)) ?? 0;
    for (const direction of [1, -1]) {
      const position = await sweep(situation, scroller, direction, moveTo);
      if (position === undefined) continue;
      const what = scroller.tag === 'html' ? 'the page' : withHook('the container', scroller);
      return {
        worked: true,
        did: `Scrolled ${what} by ${Math.round(position - scroller.position)} px, until the element was rendered.`,
      };
    }
    await moveTo(scroller.position);
  }
  return { worked: false, why: { key: 'not-rendered' }, moot: true };
}

/** Gives the position at which the element appeared. */
async function sweep(
  situation: Situation,
  scroller: Scroller,
  direction: number,
  moveTo: (position: number) => Promise<number>,
): Promise<number | undefined> {
  const { driver, selector, step } = situation;
  const alreadyPending = activityOf(driver).pending.length;
  let position = scroller.position;
  for (
    let screen = 0, stuck = 0;
    screen < SCREENS && stuck < 2 && situation.clock.budgetLeft() > SCROLL_BACK_MS;
    screen++
  ) {
    const reached = await moveTo(position + direction * SCROLL_SHARE * scroller.window);
    stuck = Math.abs(reached - position) < 1 ? stuck + 1 : 0;
    if (stuck > 0 && screen === 0) return undefined;
    position = reached;
    await pause(stuck > 0 ? LIST_END_MS : RENDER_MS);
    await until(LOADING_MS, () => activityOf(driver).pending.length <= alreadyPending);
    if (step.isDone() || (await driver.look(selector))?.count) return position;
  }
  return undefined;
}
