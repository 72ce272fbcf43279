import type { Driver, FramePath } from '../driver/driver.js';
import { describePage } from '../driver/questions.js';
import { LIMITS } from '../portable/limits.js';
import { cssCall, isAnyFrame, nthFrame } from '../selector/locator.js';
import type { PageFacts } from '../snapshot/facts.js';
import { frameOf } from './detector.js';
import type { StepContext } from './step.js';

/**
 * The driver for a step whose locator starts with `page.frameLocator()`. Such a locator names no frame, so whatever
 * is asked of "its frame" goes to the one that has a match, or else to the one that the element was recorded in.
 */
export function inAnyFrame(context: StepContext): Driver {
  const { driver, step } = context;
  const isAny = (frame: FramePath): boolean => frame.length === 1 && isAnyFrame(frame[0]);
  if (!driver.frames || !isAny(frameOf({ driver, selector: step.selector }))) return driver;
  return driver.frames.redirect(async (frame) => (isAny(frame) ? findFrame(context) : frame));
}

async function findFrame({ driver, step, test, key }: StepContext): Promise<FramePath | undefined> {
  const { parse, print } = driver.dialect;
  const frames: FramePath[] = [[]];
  for (const frame of frames) {
    if (await driver.count(print([...frame, ...parse(step.selector).slice(1)]))) return frame;
    const children = (await driver.count(print([...frame, cssCall('iframe, frame')]))) ?? 0;
    for (let index = 0; index < children && frames.length <= LIMITS.frames; index++)
      frames.push([...frame, ...nthFrame('iframe, frame', index)]);
  }
  const recorded = test.records.find(key)?.page;
  if (!recorded) return undefined;
  const pages = await Promise.all(frames.map((frame) => describePage(driver, frame)));
  const only = (fits: (page: PageFacts) => boolean): FramePath | undefined => {
    const fitting = frames.filter(
      (_, index) => pages[index]?.address === recorded.address && fits(pages[index] as PageFacts),
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  return (
    only(() => true) ?? only(({ title, headings }) => title === recorded.title && headings[0] === recorded.headings[0])
  );
}
