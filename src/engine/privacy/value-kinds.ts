/** Letters and digits. Every code of this size can be tried against a digest. */
const CODE = { shortest: 4, longest: 10, mostDigits: 19 };
const MOST_WORDS = 3; // A label has no more. A longer row of words may be a passphrase.

const DATE = /^(19|20)\d\d$|^\d{4}-\d\d-\d\d$|^\d\d?[./-]\d\d?[./-]\d{4}$/;
const AMOUNT = /^\p{Sc}?\d+[.,:]\d\d?$|^[1-9]\d?000?$/u;
const WORD = /^(\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+([-'’_]\p{Lu}?\p{Ll}+)?|\p{Lu}{1,3}|\d{1,5}|[&-])[.,:!?]?$/u;

/** A few plain words, a year, a date or an amount: what one test types and another's page may have as a label. */
export function isWording(value: string): boolean {
  const words = value.split(/\s+/);
  const isPlain = words.length <= MOST_WORDS && words.every((word) => WORD.test(word));
  return (isPlain && !isShortCode(value)) || DATE.test(value) || AMOUNT.test(value);
}

/** A number or a short password: there are so few like it that any digest would give it away. */
export function isShortCode(value: string): boolean {
  const { length } = value.replace(/[^\p{L}\p{N}]/gu, '');
  if (length < CODE.shortest || DATE.test(value) || AMOUNT.test(value)) return false;
  if (/^[\d\s()+-]+$/.test(value)) return length <= CODE.mostDigits;
  return length <= CODE.longest && /^(?=.*\d)\S+$|^[A-Z-]+$|^[A-Z\d]+ [A-Z\d]+$/.test(value);
}

/** Whether what a page keeps in its storage under this name may be a token. */
export function isStoredSecret(name: string, value: string): boolean {
  const isNamed = /token|secret|passw|jwt/i.test(name) || (/auth|sess|key/i.test(name) && !isWording(value));
  return (isNamed ? /^\S{8,}$/ : /^(?=.*\d)[\w.~+/=-]{16,}$/).test(value);
}
