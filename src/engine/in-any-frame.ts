import type { PageFacts } from '../dom/facts.js';
import { LIMITS } from '../portable/limits.js';
import { ANY_FRAME, ENTER_FRAME } from '../selector/split-selector.js';
import type { Driver } from './driver.js';
import { frameOf, type Site } from './situation.js';

const ANY = `${ANY_FRAME} >> `;

/**
 * The driver for a step whose locator starts with `page.frameLocator()`. Such a locator names no frame, so whatever
 * is asked of "its frame" goes to the one that has a match, or else to the one that the element was recorded in.
 */
export function inAnyFrame(site: Site): Driver {
  const { driver, step } = site;
  if (frameOf(step) !== ANY) return driver;
  const resolve = async (frame: string): Promise<string | undefined> => (frame === ANY ? findFrame(site) : frame);
  const overrides: Pick<Driver, 'probeFrame' | 'cssPath' | 'act'> = {
    probeFrame: (frame, name, ...argument) =>
      resolve(frame).then((found) => (found === undefined ? undefined : driver.probeFrame(found, name, ...argument))),
    async cssPath(frame, ref) {
      const found = await resolve(frame);
      return found === undefined ? undefined : driver.cssPath(found, ref);
    },
    async act(frame, ref, gesture) {
      const found = await resolve(frame);
      if (found === undefined) throw new Error('its frame is no longer on the page');
      return driver.act(found, ref, gesture);
    },
  };
  return Object.assign(Object.create(driver) as Driver, overrides);
}

async function findFrame({ driver, step, test, key }: Site): Promise<string | undefined> {
  const frames = [''];
  for (const frame of frames) {
    if (await driver.count(frame + step.selector.slice(ANY.length))) return frame;
    const children = (await driver.count(`${frame}iframe, frame`)) ?? 0;
    for (let index = 0; index < children && frames.length <= LIMITS.frames; index++)
      frames.push(`${frame}iframe, frame >> nth=${index} >> ${ENTER_FRAME} >> `);
  }
  const recorded = test.records.find(key)?.page;
  if (!recorded) return undefined;
  const pages = await Promise.all(frames.map(async (frame) => (await driver.probeFrame(frame, 'describe'))?.page));
  const only = (fits: (page: PageFacts) => boolean): string | undefined => {
    const fitting = frames.filter(
      (_, index) => pages[index]?.address === recorded.address && fits(pages[index] as PageFacts),
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  return (
    only(() => true) ?? only(({ title, headings }) => title === recorded.title && headings[0] === recorded.headings[0])
  );
}
