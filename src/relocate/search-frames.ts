import type { Situation } from '../engine/situation.js';
import { LIMITS } from '../portable/limits.js';
import { ENTER_FRAME } from '../selector/split-selector.js';
import { splitAtFrame } from '../selector/units.js';
import { alternativesFor } from './alternatives-for.js';
import { matchOnPage, type PageMatch } from './match-on-page.js';

/** An element that has moved into a frame. Adverts say the same words, so its id or name must have held too. */
export async function searchFrames(
  situation: Situation,
  { frame, question, verdict }: PageMatch,
): Promise<PageMatch | undefined> {
  const { record, step, selector } = situation;
  if (
    !record ||
    step.list ||
    situation.look.count > 0 ||
    verdict.matched ||
    verdict.obstructed ||
    verdict.key === 'tie'
  )
    return undefined;
  const frames = question.candidates.filter(({ kind, visible }) => kind === 'frame' && visible).slice(0, LIMITS.frames);
  const matches: PageMatch[] = [];
  for (const owner of frames) {
    const [named] = await alternativesFor(
      situation,
      { frame, question: { ...question, units: [], scope: undefined }, verdict },
      [owner],
      undefined,
      1,
    );
    const inside =
      named &&
      (await matchOnPage(situation, `${named.selector} >> ${ENTER_FRAME} >> ${splitAtFrame(selector).inner}`, record));
    const { grounds = [] } = inside?.verdict.matched ? inside.verdict : {};
    if (
      inside &&
      grounds.includes('the same name') &&
      grounds.some((ground) => /the same (id|test id|name attribute)$/.test(ground))
    )
      matches.push(inside);
  }
  return matches.length === 1 ? matches[0] : undefined;
}
