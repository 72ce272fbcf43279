import type { Driver, Mark, Shot } from '../engine/driver.js';
import { within } from '../engine/pause.js';
import { LARGEST_PICTURE, PICTURE_MS } from './thresholds.js';

/** A screenshot of the viewport, which `shoot` gives as base64, with the masks and outlines painted on. */
export function maskedPicture(
  driver: Driver,
  marks: Mark[],
  typed: string[],
  shoot: () => Promise<string>,
): Promise<Shot | undefined> {
  const take = async (): Promise<Shot | undefined> => {
    const scene = await driver.probeFrame([], 'scene', { refs: marks.map(({ ref }) => ref), typed });
    if (!scene) return undefined;
    const numbers = marks.flatMap(({ number }) => number ?? []);
    const painted = await driver.probeFrame([], 'paint', { ...scene, screenshot: await shoot(), numbers });
    if (!painted || painted.whole.length > LARGEST_PICTURE) return undefined;
    const { whole, closeUp, isMasked } = painted;
    const type = 'image/jpeg';
    const more = { isMasked, ...(closeUp && { closeUp: { type, base64: closeUp } as const }) };
    return { picture: { type, base64: whole, ...more }, unmasked: scene.unmasked };
  };
  return within(
    PICTURE_MS,
    take().catch(() => undefined),
  );
}
