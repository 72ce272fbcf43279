import type { FormField } from '../driver/capabilities.js';
import type { Gesture } from '../driver/driver.js';
import { wordsOfName } from '../match/text/words.js';

const NEVER =
  /\b(pass\w*|pwd|pin|otp|secret|token|captcha|code|card|cc|cvc|cvv|csc|iban|bic|swift|routing|bank|payment|expiry|expiration|amount|ssn|tax|consent|agree\w*|accept\w*|terms|signature|karte\w*|kennwort|carte|tarjeta|contrasena|senha|cartao)\b/;
const POSTAL = /\b(zip|postal|post) ?(code)?\b/;

const BY_TYPE: Record<string, string> = {
  email: 'test@example.com',
  tel: '2025550100',
  url: 'https://example.com',
  date: '2000-01-01',
  time: '12:00',
  month: '2000-01',
  'datetime-local': '2000-01-01T12:00',
  number: '1',
};

/** Made-up data for an empty field; none for a password, a payment detail, or a box that stands for a choice. */
export function madeUpEntry({ type, label, hints, min }: FormField): Gesture | undefined {
  const words = wordsOfName(`${label} ${hints}`).join(' ');
  if (/^(password|checkbox|radio|file)$/.test(type) || NEVER.test(words.replace(new RegExp(POSTAL, 'g'), '')))
    return undefined;
  if (type.startsWith('select')) return { type: 'choose-first' };
  const byWords = POSTAL.test(words)
    ? '12345'
    : /mail/.test(words)
      ? BY_TYPE.email
      : /phone/.test(words)
        ? BY_TYPE.tel
        : 'Test';
  return { type: 'fill', value: min || (BY_TYPE[type] ?? byWords ?? '') };
}
