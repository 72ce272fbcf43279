import type { Painted, Painting, Scene } from '../dom/screenshots.js';
import type { Mark, Masking, Screenshot } from '../driver/capabilities.js';
import { within } from '../engine/pause.js';

export const SCREENSHOT_MS = 1500; // A report is not worth a longer wait.
const LARGEST_SCREENSHOT = 160_000; // Base64 characters. A larger one would swell the event log.

/** The three steps of a masked screenshot, as a driver does them. */
export interface Camera {
  scene(refs: number[]): Promise<Scene | undefined>;
  /** The viewport, as base64. */
  shoot(): Promise<string>;
  paint(painting: Painting): Promise<Painted | undefined>;
}

/** A screenshot of the viewport, with the masks and outlines painted on. */
export function maskedScreenshot(camera: Camera, marks: Mark[], masking: Masking): Promise<Screenshot | undefined> {
  const take = async (): Promise<Screenshot | undefined> => {
    const seen = await camera.scene(marks.map(({ ref }) => ref));
    if (!seen) return undefined;
    const screenshot = await camera.shoot();
    const { texts, ...scene } = seen;
    const isHidden = masking(texts.map(({ text }) => text));
    const masks = [...scene.masks, ...texts.filter((_, at) => isHidden[at]).map(({ box }) => box)];
    const numbers = marks.flatMap(({ number }) => number ?? []);
    const painted = await camera.paint({ ...scene, masks, screenshot, numbers });
    if (!painted || painted.whole.length > LARGEST_SCREENSHOT) return undefined;
    const { whole, closeUp, isMasked } = painted;
    const type = 'image/jpeg';
    const more = { isMasked, ...(closeUp && { closeUp: { type, base64: closeUp } as const }) };
    const unmasked = texts.map(({ text }, at) => (isHidden[at] ? '\n\0\n' : text)).join(' ');
    return { picture: { type, base64: whole, ...more }, unmasked };
  };
  return within(
    SCREENSHOT_MS,
    take().catch(() => undefined),
  );
}
