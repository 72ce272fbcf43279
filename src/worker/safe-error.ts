import { firstLineOf } from '../portable/errors.js';

const SHORTEST_COOKIE = 8; // A shorter cookie, such as a language, would blank out ordinary words.

/** The first line of a page's error, without the cookies, which only a driver knows. The scrubber hides the rest. */
export const safeError = (error: Error | string, cookies: { value: string }[]): string =>
  cookies
    .filter(({ value }) => value.length >= SHORTEST_COOKIE)
    .reduce((rest, { value }) => rest.replaceAll(value, '‹cookie›'), firstLineOf(error));
