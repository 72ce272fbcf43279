import type { Look } from '../../driver/look.js';
import type { PageFacts } from '../../snapshot/facts.js';
import type { PageState } from './activity-at.js';
import { expandSnapshot } from './expand-snapshot.js';
import type { Input } from './input-after.js';
import { beforeOpening, fieldsWithout, hasComeAlone } from './opened-field.js';
import { type FrameState, isSamePlace, type Moment, mainOf, type Trace, type TracedCall } from './read-trace.js';
import type { Frames, ReplayPage } from './replay-page.js';
import { SnapshotDriver } from './snapshot-driver.js';
import type { TracedStep } from './to-steps.js';

/** A step's element, on the page that the replay page shows now. */
export interface FoundElement {
  driver: SnapshotDriver;
  look: Look;
  page: PageFacts;
  waitedMs: number;
}

/** A moment, with what its snapshots do not say. */
export interface View {
  moment: Moment;
  state: PageState;
  input: Input;
}

interface Shown {
  frames: Frames;
  state: PageState;
  /** The elements that the call found are marked. */
  isMarked: boolean;
}

interface Setting {
  trace: Trace;
  replayPage: ReplayPage;
  view(moment: Moment): View;
}

/** Shows the moment that gives the best record of a step, and captures its element there. */
export async function findElement(
  step: TracedStep,
  call: TracedCall,
  setting: Setting,
): Promise<FoundElement | undefined> {
  const { trace, replayPage, view } = setting;
  const show = async (moment: Moment): Promise<Shown> => {
    const main = mainOf(moment) as FrameState;
    const { state, input } = view(moment);
    const expanded = expandSnapshot(moment, main);
    // The marks of another call, or of none yet, say nothing of this one.
    const isMarked = expanded.hasTargets && moment.phase !== 'before' && call.moments.includes(moment);
    return { frames: await replayPage.show(expanded, main.snapshot, input), state, isMarked };
  };
  const lookAt = async (moment: Moment): Promise<FoundElement | undefined> => {
    const earlier = beforeOpening(trace, call, moment);
    const fields = earlier && (await fieldsWithout((await show(earlier)).frames[0], step.selector));
    const shown = await show(moment);
    if (fields !== undefined && (await hasComeAlone(shown.frames[0], step.selector, fields)))
      await replayPage.focus(step.selector);
    const driver = await driverFor(step, shown);
    const look = await driver?.look(step.selector, { unless: '', list: step.list });
    return driver && look?.capture && { driver, look, page: look.capture.page, waitedMs: waitOf(step, call, moment) };
  };
  for (const moment of step.moments) {
    const sight = await lookAt(moment);
    if (!sight) continue;
    // A read may pass the instant that its element is attached, before it is drawn. A live run looks a little later.
    const later = step.mode === 'read' && !sight.look.visible && lastBeforeAction(trace, call, moment);
    if (!later) return sight;
    const drawn = await lookAt(later);
    return drawn?.look.visible && drawn.look.count === sight.look.count ? drawn : lookAt(moment);
  }
  return undefined;
}

/**
 * Gives the frame in which the step's selector finds what it found then, since a trace does not name a call's frame.
 * Where it marks the element, no other will do: a rebuilt page is not always the one that was.
 */
async function driverFor(
  { selector, mode }: TracedStep,
  { frames, state, isMarked }: Shown,
): Promise<SnapshotDriver | undefined> {
  const finding: SnapshotDriver[] = [];
  // That another frame has a match does not make it the frame of a step that is content with none.
  for (const frame of mode === 'absence' ? frames.slice(0, 1) : frames) {
    const driver = new SnapshotDriver(frame, state);
    const first = await driver.firstOf(selector);
    if (first && (isMarked ? first.isTarget : frame === frames[0])) return driver;
    if (first && !isMarked) finding.push(driver);
  }
  return finding.length === 1 ? finding[0] : undefined;
}

/** The last moment after a call at which the test had done nothing more to its page. */
function lastBeforeAction({ calls }: Trace, call: TracedCall, since: Moment): Moment | undefined {
  let last: Moment | undefined;
  for (const { method, moments } of calls.slice(calls.indexOf(call) + 1)) {
    for (const moment of moments) {
      if (!isSamePlace(moment, since) || (moment.phase === 'after' && !ONLY_LOOKS.test(method))) return last;
      last = moment;
      if (moment.phase === 'action') return last;
    }
  }
  return last;
}

const ONLY_LOOKS = /^(expect|waitFor(Selector|Timeout)|is[A-Z]|query|inner|textContent|getAttribute|inputValue)/;

/** From the call's first snapshot, since taking that is no time that a live step would wait. */
function waitOf({ mode }: TracedStep, { moments, startTime, passedAt = 0 }: TracedCall, moment: Moment): number {
  const timeOf = (of: Moment | undefined): number => (of && mainOf(of)?.snapshot.timestamp) ?? startTime;
  return mode === 'absence' ? 0 : Math.max(0, Math.round(Math.min(timeOf(moment), passedAt) - timeOf(moments[0])));
}
