import { firstLineOf } from '../portable/errors.js';
import { SHORTEST_COOKIE } from './thresholds.js';

/** The first line of a page's error, without the cookies, which only a driver knows. The scrubber hides the rest. */
export const safeError = (error: Error | string, cookies: { value: string }[]): string =>
  cookies
    .filter(({ value }) => value.length >= SHORTEST_COOKIE)
    .reduce((rest, { value }) => rest.replaceAll(value, '‹cookie›'), firstLineOf(error));
