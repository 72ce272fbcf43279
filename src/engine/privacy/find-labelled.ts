import { isCommon } from '../../match/text/meaning.js';
import type { Span } from '../../portable/text.js';
import { isWording } from './value-kinds.js';

const PASSWORD = 'pass(?:word|wd|phrase|code)|pwd';
const NAME = `(?:${PASSWORD}|secret|token|credentials?|(?:api|access|secret|private|license|licence)[ _-]?key|(?:session|sess)[_-]?id|(?<![a-z])(?:otp|pin|cvv|cvc))`;
const PURPOSE =
  'your|the|this|verification|security|time|confirmation|access|login|in|recovery|backup|reset|auth|authentication|2fa|sms';
/** A quotation mark, also when it is escaped in saved HTML or in nested JSON. */
const QUOTE = `(?:\\\\?["']|&#34;)`;
const VALUE = `(?:(?!&#34;|&\\w+=)[^\\s"'<>\\\\])*[^\\s"'<>\\\\&.,;:)\\]}]`;

/** In each, the first group is the secret. */
const ALWAYS = [
  `${NAME}=(${VALUE})`,
  `${NAME}${QUOTE}? ?[:=] ?${QUOTE}(?![\\s),.\\]])((?:(?!&#34;)[^"'\\\\\\n<]){1,200})${QUOTE}`,
  `[?&#](?:code|key|sig|signature|auth|session)=(${VALUE})`,
  `\\b(?:Bearer|Basic) ((?=[\\w.~+/-]*[\\d=])[\\w.~+/-]{8,}=*)`,
  // The user and the password of an address.
  `://([^\\s/"<>]{1,300})@`,
  `(?:\\b(?:${PURPOSE}) code|(?<![a-z] ?)code(?=\\D{1,5}\\d{3}[ -]?\\d{3}\\b)|\\b(?:otp|pin|passcode|cvv|cvc))(?: is)?:? (\\d{3}[ -]\\d{3}|(?=[a-z-]*\\d)[a-z\\d-]{4,10})(?![\\w-])`,
  `(?:${PASSWORD})(?: is)? ((?=[a-z]*\\d)(?=\\d*[a-z])(?=\\S{6})${VALUE})`,
].map((source) => new RegExp(source, 'dgi'));
/** The text after a colon may be just the form's next label, and no value. */
const AFTER_COLON = new RegExp(`${NAME}${QUOTE}?(?: ?:| =) ?(${VALUE})`, 'dgi');
const HAS_LABEL = /pass|pwd|secret|token|credential|key|sess|otp|pin|cv[vc]|code|sig|auth|bearer|basic|:\/\//i;

/** Where a text holds a value that it calls a password, a token or a code, or the credentials of an address. */
export function findLabelled(text: string): Span[] {
  if (!HAS_LABEL.test(text)) return [];
  const spansOf = (pattern: RegExp): Span[] =>
    Array.from(text.matchAll(pattern), ({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return { start, end };
    });
  const isValue = ({ start, end }: Span): boolean => {
    const value = text.slice(start, end);
    return !(isWording(value) && (isCommon(value) || /^\p{Lu}/u.test(value)));
  };
  return [...ALWAYS.flatMap(spansOf), ...spansOf(AFTER_COLON).filter(isValue)];
}
