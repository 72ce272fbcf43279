import { isTokenInPath } from '../../portable/address.js';
import type { Span } from '../../portable/text.js';
import { findTokens } from '../../portable/tokens.js';
import { findKnownKeys } from './known-keys.js';

/** Random Base64 often changes case or to a digit, and little of it can be read as words. */
const BASE64 = { leastChanges: 0.12, mostInWords: 0.6 };

const spansOf = (text: string, pattern: RegExp, counts: (found: string) => boolean = () => true): Span[] =>
  [...text.matchAll(pattern)]
    .filter(([found]) => counts(found))
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));

/** A text that was cut short may end inside the domain. `logo@2x.png` and `react@18.2.0` are no addresses. */
const EMAIL =
  /(?<![\p{L}\p{N}._+-])[\p{L}\p{N}._+-]{1,64}(?:@|%40)(?!\d(?:\.\d)?x\.)(?:(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}|\p{L}[\p{L}\p{N}.-]{0,63}(?=…|$))/gu;

export const findEmails = (text: string): Span[] => (/@|%40/.test(text) ? spansOf(text, EMAIL) : []);

const CARD = /(?<![\w-])[2-6]\d{3}(?:\d{9,15}|([ -])\d{4}\1\d{4}\1\d{4}|([ -])\d{6}\2\d{4,5})(?![\w-])/g;

export const findCards = (text: string): Span[] => spansOf(text, CARD, hasCheckDigit);

/** Luhn's check, which nine in ten other numbers fail. */
function hasCheckDigit(number: string): boolean {
  const DOUBLED = '0246813579';
  const digits = [...number.replace(/\D/g, '')].reverse();
  const sum = digits.reduce((all, digit, at) => all + Number(at % 2 === 1 ? DOUBLED[Number(digit)] : digit), 0);
  return String(sum).endsWith('0');
}

/** Keys of known services, and whatever else no person would write. */
export const findKeys = (text: string): Span[] => [
  ...findKnownKeys(text),
  ...findTokens(text),
  ...spansOf(text, /[\w+/-]{20,}={0,2}/g, isBase64),
  // secretlint matches only a whole private key, but long texts are cut short before they get here.
  ...spansOf(text, /(?<=PRIVATE KEY-----\s)[A-Za-z\d+/=\s]{20,}/g),
];

function isBase64(run: string): boolean {
  const changes = run.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g)?.length ?? 0;
  if (changes < BASE64.leastChanges * run.length || !/[A-Z]/.test(run) || !/[a-z]/.test(run)) return false;
  const words = (run.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}|\d{3,}/g) ?? []).filter(
    (word) => /[aeiouy\d]/i.test(word) && !/[^aeiouy\d]{5}/i.test(word),
  );
  return run.endsWith('=') || words.join('').length < BASE64.mostInWords * run.length;
}

const IN_MESSAGES = [
  // The values of a query, a fragment that carries values, and a session in a path.
  /(?<=[?&][\w%.[\]-]{1,60}=)[^\s"'<>&]+|(?<=\?)(?<=https?:\/\/[^\s"'?]{0,200}\?)[\w%.+-]+(?![\w%.+=[-])/gi,
  /(?<=[#;])(?<=\/[\w./-]{0,200}[#;])[\w%./-]+=[^\s"'<>]*/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
];

/** Tokens that could be a session id or an item's id. They are hidden in reports, but records need them. */
export function findIdentifiers(text: string): Span[] {
  if (!/[?/-]/.test(text)) return [];
  const segments = spansOf(text, /(?<=\/)[\w=-]{8,}/g, isTokenInPath);
  return [...segments, ...IN_MESSAGES.flatMap((pattern) => spansOf(text, pattern))];
}
