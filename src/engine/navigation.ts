import { pageShape } from '../portable/address.js';
import type { Step } from './step.js';

const ANY_ORIGIN = 'http://localhost/';

/** Where a test's own latest `goto` went. */
export class Navigation {
  private url: string | undefined;
  private hasActedSince = false;
  /** Where a step that `repair` has added has led since. */
  private detour: string | undefined;

  notePassed({ url, mode }: Pick<Step, 'url' | 'mode'>): void {
    if (url !== undefined) {
      this.url = url;
      this.detour = undefined;
    }
    this.hasActedSince = url === undefined && (this.hasActedSince || mode === 'act');
  }

  noteDetour(address: string): void {
    this.detour = address;
  }

  /** The shape of the address as the test gave it, so without the path of a base URL. */
  get destination(): string | undefined {
    const { url } = this;
    return url !== undefined && URL.canParse(url, ANY_ORIGIN) ? pageShape(new URL(url, ANY_ORIGIN).href) : undefined;
  }

  /**
   * The destination, if a step should still be there. After an action that is known only from the green run: a click
   * that no longer leads anywhere leaves the test on its first page, which is then the wrong one.
   */
  expectedFor(wasAtDestination: boolean | undefined): string | undefined {
    return this.detour ?? (wasAtDestination || !this.hasActedSince ? this.destination : undefined);
  }
}

export const isAddressOf = (destination: string | undefined, address: string): boolean =>
  destination !== undefined && address.endsWith(destination);
