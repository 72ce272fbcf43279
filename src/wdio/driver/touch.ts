import type { Box } from '../../snapshot/facts.js';
import type { Browser } from '../api.js';
import { sendQuietly } from './send-quietly.js';

const SWIPE_MS = 400;
const REST_MS = 150; // The finger rests before it is lifted, so that the list does not fly on.
const TAP_MS = 50;

const moveTo = (x: number, y: number, duration = 0): object => ({
  ...{ type: 'pointerMove', origin: 'viewport', duration },
  ...{ x: Math.round(x), y: Math.round(y) },
});

function touch(browser: Browser, start: object, rest: object[]): Promise<unknown> {
  const actions = [start, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }];
  const finger = { type: 'pointer', id: 'playwright-heal-finger', parameters: { pointerType: 'touch' }, actions };
  return sendQuietly(browser, 'performActions', [finger]);
}

export const tap = (browser: Browser, [left, top, width, height]: Box): Promise<unknown> =>
  touch(browser, moveTo(left + width / 2, top + height / 2), [{ type: 'pause', duration: TAP_MS }]);

/** Scrolls what is in a box down by a distance, or up by a negative one, with a swipe through its middle. */
export function swipe(browser: Browser, [left, top, width, height]: Box, distance: number): Promise<unknown> {
  const x = left + width / 2;
  const y = top + height / 2;
  const drag = [moveTo(x, y - distance / 2, SWIPE_MS), { type: 'pause', duration: REST_MS }];
  return touch(browser, moveTo(x, y + distance / 2), drag);
}
