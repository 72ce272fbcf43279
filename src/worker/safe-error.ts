import { safeAddress } from '../portable/address.js';
import { firstLineOf } from '../portable/errors.js';
import { SHORTEST_COOKIE } from './thresholds.js';

/** The first line of a page's error, without cookies, tokens and the queries of addresses. */
export const safeError = (error: Error | string, cookies: { value: string }[]): string =>
  cookies
    .filter(({ value }) => value.length >= SHORTEST_COOKIE)
    .reduce((rest, { value }) => rest.replaceAll(value, '‹cookie›'), firstLineOf(error))
    .replace(/(?:https?:\/)?\/[^\s"'<>)]+/g, (address) => safeAddress(address).replace(/\?\w*/, ''))
    .replace(/\b(Bearer |eyJ)[\w.~+/=-]{8,}/g, '‹token›');
