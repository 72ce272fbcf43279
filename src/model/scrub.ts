import { Scrubber } from '../engine/privacy/scrubber.js';

const LONGEST_SECRET = 4000; // Read past a text's cut, so that a secret across it is still recognised.

/** Scrubs a text and bounds it to one line, so that a page cannot forge a line of a prompt or a terminal code. */
export type Tidy = (text: string, limit: number) => string;

/** What a test has typed is hidden before it gets here. A server's error or a model's answer has not been scrubbed yet. */
export function tidier(settings: object): Tidy {
  const scrubber = new Scrubber(settings);
  return (text, limit) => {
    // Scrubbing comes before the cut, which could leave half a secret that no longer matches.
    const line = scrubber
      .hide(text.slice(0, limit + LONGEST_SECRET), '…')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    const characters = [...line];
    return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : line;
  };
}
