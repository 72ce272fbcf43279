import { unlessThrown } from '../../portable/errors.js';

/** Shorter values are not hidden across a run: they are placeholders such as "ollama", or ordinary labels. */
export const SHORTEST_SHARED = { word: 8, withDigit: 6 };

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|_PASS|_PWD|_PIN|_OTP)$|(^|_)(SECRET|PASSWORD|TOKEN|API_?KEY)_/i;
/** Such a variable holds the location of a secret, and not the secret. */
const PLACE = /_(FILE|PATH|DIR|UR[LI]|ENDPOINT|NAME|HEADER|FIELD|SELECTOR)$/i;

/** The values of settings or variables that are named like secrets, and the passwords in those that are addresses. */
export function secretVariables(source: object): [name: string, secret: string, whole: string][] {
  return Object.entries(source).flatMap(([name, given]): [string, string, string][] => {
    if (typeof given !== 'string') return [];
    const value = SECRET_NAME.test(name) && !PLACE.test(name) ? given.trim() : passwordIn(given);
    return value.length >= SHORTEST_SHARED[/\d/.test(value) ? 'withDigit' : 'word'] ? [[name, value, given]] : [];
  });
}

const passwordIn = (address: string): string =>
  (address.includes('@') && unlessThrown(() => decodeURIComponent(new URL(address).password))) || '';
