import { escapePattern } from '../../portable/text.js';
import { UNKNOWN } from './trace-text.js';

export const MARKER = /‹\d+›/g;

/** The values behind a finding's `‹1›` markers, as far as the source itself spells them out. */
export class RevealedValues {
  readonly #known = new Map<string, string>();

  /** Compares what the source makes with what the run reported. */
  learn(written: string, reported: string): void {
    const markers = reported.match(MARKER) ?? [];
    const values = new RegExp(`^${escapePattern(reported).replace(MARKER, '(.+?)')}$`, 's').exec(written);
    for (const [index, marker] of markers.entries()) {
      const value = values?.[index + 1];
      // One that needs escaping cannot be put back into a selector as it is.
      if (value && !value.includes(UNKNOWN) && !/["\\]/.test(value)) this.#known.set(marker, value);
    }
  }

  reveal(text: string): string {
    return text.replace(MARKER, (marker) => this.#known.get(marker) ?? marker);
  }

  /** Whether an edit would write a marker, or a typed value where there was none. */
  wouldWrite(before: string, after: string): boolean {
    return [...(after.match(MARKER) ?? []), '‹secret›', ...this.#known.values()].some(
      (text) => after.includes(text) && !before.includes(text),
    );
  }
}
