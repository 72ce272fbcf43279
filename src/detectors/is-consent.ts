import type { Layer } from '../driver/capabilities.js';
import { anyOf } from '../match/text/any-of.js';
import { wordsOfName } from '../match/text/words.js';
import { answersConsent } from './dismissing-control.js';

const COOKIE = 'cookies?|ciasteczk\\p{L}*|kakor|eväste\\p{L}*|çerez\\p{L}*|куки|クッキー|쿠키|คุกกี้';
const USES =
  'us(?:es?|ing|e of|a|an|amos|iamo)|utili[sz]\\p{L}*|verwend\\p{L}*|nutz\\p{L}*|gebruik\\p{L}*(?: van)?|używ\\p{L}*|använd\\p{L}*|bru[gk]er|käyt\\p{L}*|použív\\p{L}*|использ\\p{L}*|使用|ใช้';
const USES_AT_THE_END = '使用|利用|사용|kullan';
/** An article, a particle, or the word for "files". */
const JOINT = '\\s*(?:des?|i|los|plików|файлы|を|를)?\\s*';
const KINDS = 'necessary|essential|optional|functional|third.party|notwendige\\p{L}*';

/** That a site uses cookies, a kind of them, or the settings for them. */
const WEB_COOKIES = [
  `(?<![a-z])(?:${USES})${JOINT}(?:${COOKIE})`,
  `(?:${COOKIE})${JOINT}(?:${USES_AT_THE_END})`,
  `(?:${KINDS}) (?:${COOKIE})`,
  `(?:${COOKIE})[ -](?:settings|preferences|einstellungen)`,
].join('|');
const COOKIES = anyOf(COOKIE);
const PRIVACY = anyOf(
  'consent|privacy|gdpr|datenschutz\\p{L}*|einwilligung|confidentialité|privacidad|privacidade|隐私|隱私',
);
const BROWSING = anyOf('analytics|trackers?|browsers?|browsing');
const ADVERTISING = anyOf('tracking|advertis\\p{L}*|ads');
/** Declining new terms may close an account, which declining to be tracked does not. */
const CONTRACT = anyOf('terms|agreement|agb|conditions|términos|termos');
const CONSENT_MARKUP = /\b(onetrust|didomi|cookiebot|cookies? ?(consent|banner|notice|law))\b/;

/**
 * Whether a layer asks for consent to cookies or tracking, the one question that we answer for the user. A single word
 * never shows that: a baker's order is about cookies too, and a clinic's form about consent.
 */
export function isConsent({ text, title, prose, hints, controls }: Layer): boolean {
  const markup = wordsOfName(hints).join(' ');
  if (CONSENT_MARKUP.test(markup)) return true;
  if (!controls.some(answersConsent)) return false;
  const webCookies = new RegExp(WEB_COOKIES, 'iu');
  if (webCookies.test(title) || /^cookies$/i.test(prose)) return true;
  if (CONTRACT.test(text)) return false;
  const all = `${text} ${markup}`;
  if (COOKIES.test(all)) return webCookies.test(text) || PRIVACY.test(all) || BROWSING.test(all);
  return PRIVACY.test(`${title} ${markup}`) && (BROWSING.test(text) || ADVERTISING.test(text));
}
