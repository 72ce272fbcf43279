/** A shorter variable is a placeholder such as "ollama", and a shorter word of another test's is some page's label. */
export const SHORTEST_SHARED = { word: 8, withDigit: 6 };
export const SHORTEST_NOTICED = 4; // A labelled value of this length is hidden where it stands without its label too.
/** Letters and digits. Every code of this size can be tried against a digest. */
export const CODE = { shortest: 4, longest: 10, mostDigits: 19 };
export const MOST_WORDS = 3; // A label has no more. A longer row of words may be a passphrase.
/** Hex digits. A card's are so few that thousands of numbers of one bank share them. */
export const SEAL_DIGITS = { text: 8, card: 4 };
/** Decimal digits. Ten thousand six-digit codes share each check. */
export const NUMBER_DIGITS = { origin: 7, check: 2 };
/** Random Base64 often changes case or to a digit, and little of it can be read as words. */
export const BASE64 = { leastChanges: 0.12, mostInWords: 0.6 };
export const CIPHER_BYTES = { nonce: 12, tag: 16 };
