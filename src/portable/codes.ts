const NUMBERS = /\d{4}(?:[ -]\d{4,6}){2,}|\d{6,}|\b\d{3}[ -]\d{3}\b/g;

/** For a digest that is stored. A number that may be a one-time code or a card's could be found by trying all. */
export const withoutCodes = (text: string): string => text.replace(NUMBERS, '000000');

/** The same for the query of an address, where other numbers tell items apart. */
export const queryWithoutCodes = (query: string): string =>
  query.replace(/((?:code|otp|pin|token|pass(?:word|wd)?|secret|cvv|cvc|card)=)(?=[^&]*\d)[^&]{4,19}(?=&|$)/gi, '$1');
