import { replaceSpans } from '../portable/text.js';
import { findTokens } from '../portable/tokens.js';
import { LONGEST_SECRET } from './thresholds.js';

const HIDDEN = '…';

const SECRET_SHAPES: [RegExp, string][] = [
  // A user and password, a query, a fragment that carries values, and a session in a path.
  [/(\b[a-z][a-z\d+.-]{1,20}:\/\/)[^\s/@"]+@/gi, '$1'],
  [/(\bhttps?:\/\/[^\s"'?]*)\?[^\s"']+/gi, '$1'],
  [/\?[\w%.[\]-]+=[^\s"']*/g, ''],
  [/(?<=\/[\w./-]{0,200})[#;][\w%./-]+=[^\s"']*/g, ''],
  [/\b(Bearer|Basic) (?=[\w.~+/-]*[\d=])[\w.~+/-]{8,}=*/g, `$1 ${HIDDEN}`],
  [/\b((?:\w*[_-])?(?:token|secret|password|passwd|api[_-]?key))=[^\s"'&]+/gi, `$1=${HIDDEN}`],
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, HIDDEN],
];

/** Removes what may be a secret: the given ones, the values in addresses, and whatever is shaped like a token. */
export function scrub(text: string, secrets: readonly string[] = []): string {
  let clean = text;
  for (const secret of secrets) clean = clean.replaceAll(secret, HIDDEN);
  for (const [shape, replacement] of SECRET_SHAPES) clean = clean.replace(shape, replacement);
  return replaceSpans(clean, findTokens(clean), () => HIDDEN);
}

/** Scrubs a text and bounds it to one line, so that a page cannot forge a line of a prompt or a terminal code. */
export type Tidy = (text: string, limit: number) => string;

export function tidier(secrets: readonly string[]): Tidy {
  return (text, limit) => {
    // Scrubbing comes before the cut, which could leave half a secret that no longer matches.
    const line = scrub(text.slice(0, limit + LONGEST_SECRET), secrets)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    const characters = [...line];
    return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : line;
  };
}
