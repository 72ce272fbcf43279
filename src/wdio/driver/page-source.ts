import type { Ref } from '../../driver/driver.js';
import { now } from '../../engine/pause.js';
import type { Screen } from '../../native/screen.js';
import type { Browser } from '../api.js';
import { sendQuietly } from './send-quietly.js';

const FRESH_MS = 250; // A source serves for this long, or for as long as it took to read, so that the device has time for the test.

/** Reads the screens of a native app, as seldom as can be. */
export class PageSource {
  /** The time of all reads. */
  spentMs = 0;
  private latest: { screen: Promise<Screen>; freshUntil: number } | undefined;
  private readonly refs = new Map<string, Ref>();

  constructor(private readonly browser: Browser) {}

  read(): Promise<Screen> {
    if (this.latest && now() < this.latest.freshUntil) return this.latest.screen;
    const began = now();
    const screen = this.fetch().finally(() => {
      const took = now() - began;
      this.spentMs += took;
      latest.freshUntil = now() + Math.max(FRESH_MS, took);
    });
    const latest = { screen, freshUntil: Number.POSITIVE_INFINITY };
    this.latest = latest;
    return screen;
  }

  /** The screen may have changed. */
  forget(): void {
    this.latest = undefined;
  }

  private async fetch(): Promise<Screen> {
    const [{ Screen }, source] = await Promise.all([
      import('../../native/screen.js'),
      sendQuietly(this.browser, 'getPageSource'),
    ]);
    return new Screen(String(source), this.refs);
  }
}
