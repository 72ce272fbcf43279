import type { Driver, Mark, Masking, Shot } from '../driver/driver.js';
import { within } from '../engine/pause.js';
import { PICTURE_MS } from './thresholds.js';

const LARGEST_PICTURE = 160_000; // Base64 characters. A larger one would swell the event log.

/** A screenshot of the viewport, which `shoot` gives as base64, with the masks and outlines painted on. */
export function maskedPicture(
  driver: Driver,
  marks: Mark[],
  masking: Masking,
  shoot: () => Promise<string>,
): Promise<Shot | undefined> {
  const take = async (): Promise<Shot | undefined> => {
    const seen = await driver.probeFrame(
      [],
      'scene',
      marks.map(({ ref }) => ref),
    );
    if (!seen) return undefined;
    const screenshot = await shoot();
    const { texts, ...scene } = seen;
    const isHidden = masking(texts.map(({ text }) => text));
    const masks = [...scene.masks, ...texts.filter((_, at) => isHidden[at]).map(({ box }) => box)];
    const numbers = marks.flatMap(({ number }) => number ?? []);
    const painted = await driver.probeFrame([], 'paint', { ...scene, masks, screenshot, numbers });
    if (!painted || painted.whole.length > LARGEST_PICTURE) return undefined;
    const { whole, closeUp, isMasked } = painted;
    const type = 'image/jpeg';
    const more = { isMasked, ...(closeUp && { closeUp: { type, base64: closeUp } as const }) };
    const unmasked = texts.map(({ text }, at) => (isHidden[at] ? '\n\0\n' : text)).join(' ');
    return { picture: { type, base64: whole, ...more }, unmasked };
  };
  return within(
    PICTURE_MS,
    take().catch(() => undefined),
  );
}
