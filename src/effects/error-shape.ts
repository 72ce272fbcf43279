import { safeAddress } from '../portable/address.js';
import { hash } from '../portable/text.js';

/** How an error of the page is known in every run: without its numbers, queries and tokens. */
export const errorShape = (message: string): string =>
  hash(
    message
      .replace(/(?:https?:\/)?\/[^\s"'<>)]+/g, (address) => safeAddress(address).replace(/\?\w*/, ''))
      .replace(/\b(Bearer |eyJ)[\w.~+/=-]{8,}/g, '‹token›')
      .replace(/\d+/g, ''),
  );
