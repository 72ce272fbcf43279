import type { Layout, Painted, Painting } from '../dom/screenshots.js';
import type { Mark, MaskedScreenshot, Masking } from '../driver/capabilities.js';
import { within } from '../engine/pause.js';

export const SCREENSHOT_MS = 1500; // A report is not worth a longer wait.
const LARGEST_SCREENSHOT = 160_000; // Base64 characters. A larger one would swell the event log.

/** The three steps of a masked screenshot, as a driver does them. */
export interface ScreenshotSteps {
  layout(refs: number[]): Promise<Layout | undefined>;
  /** The viewport, as base64. */
  shoot(): Promise<string>;
  paint(painting: Painting): Promise<Painted | undefined>;
}

/** A screenshot of the viewport, with the masks and outlines painted on. */
export function maskedScreenshot(
  steps: ScreenshotSteps,
  marks: Mark[],
  masking: Masking,
): Promise<MaskedScreenshot | undefined> {
  const take = async (): Promise<MaskedScreenshot | undefined> => {
    const seen = await steps.layout(marks.map(({ ref }) => ref));
    if (!seen) return undefined;
    const screenshot = await steps.shoot();
    const { texts, ...layout } = seen;
    const isHidden = masking(texts.map(({ text }) => text));
    const masks = [...layout.masks, ...texts.filter((_, at) => isHidden[at]).map(({ box }) => box)];
    const numbers = marks.flatMap(({ number }) => number ?? []);
    const painted = await steps.paint({ ...layout, masks, screenshot, numbers });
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
