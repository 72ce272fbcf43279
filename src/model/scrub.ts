import { Scrubber } from '../engine/privacy/scrubber.js';

/** Characters that are sent or kept of each kind of text: enough to recognise it. */
export const LENGTH = { word: 24, value: 40, name: 80, context: 120, intent: 160, error: 200, line: 300, note: 600 };
const LONGEST_SECRET = 4000; // Read past a text's cut, so that a secret across it is still recognised.

/** Scrubs a text and bounds it to one line, so that a page cannot forge a line of a prompt or a terminal code. */
export type CleanText = (text: string, limit: number) => string;

/** What a test has typed is hidden before it gets here. A server's error or a model's answer has not been scrubbed yet. */
export function tidier(settings: object): CleanText {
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
