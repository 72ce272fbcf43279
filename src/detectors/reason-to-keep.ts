import type { Layer } from '../driver/capabilities.js';
import { anyOf } from '../match/text/any-of.js';
import { brokenText } from '../match/text/broken-text.js';
import { ERROR_WORDS } from '../match/text/error-words.js';
import { wordsOfName } from '../match/text/words.js';
import type { Reason } from '../reasons/reason.js';
import { declines } from './dismissing-control.js';
import { isConsent } from './is-consent.js';

const CONSENT_START = 40; // The characters of a consent title in which an error would be named.

// Like an error's words, these keep open a layer of a harmless kind, such as a chat.
const GRAVE = anyOf(
  'are you sure|delete|remove|discard|overwrite|leave|confirm|cancel (your|the|this)|sign in|log in|terms|agree|verify|wirklich|löschen|supprimer|eliminar|eliminare|excluir|verwijderen|удалить|削除|删除|삭제',
);

/** Rule "no decisions": why a layer must stay. Only one that is recognised as harmless has no such reason. */
export function reasonToKeep(layer: Layer): Reason | undefined {
  const { title, prose, hints, tones, painted, used } = layer;
  if (!painted) return { key: 'invisible-layer' };
  if (layer.asksPermission) return { key: 'permission-layer' };
  const kind = harmlessKind(layer);
  const looksLikeError = /\b(error|danger|failure|warning)\b/.test(wordsOfName(tones).join(' '));
  // Consent texts speak of what "cannot be switched off", so only their start is read for errors.
  if (looksLikeError || ERROR_WORDS.test(kind === 'consent' ? title.slice(0, CONSENT_START) : prose))
    return { key: 'error-layer' };
  if (brokenText('', prose, true)) return { key: 'broken-layer' };
  if (used) return { key: 'used-layer' };
  if (kind === 'consent') return undefined;
  const asks = /[?？]/.test(prose);
  if (/\balertdialog\b/.test(hints) || (asks && (!kind || GRAVE.test(prose)))) return { key: 'asking-layer' };
  if (!kind) return { key: 'unknown-layer' };
  // Whatever a layer is called, something in it that can be rejected is a decision. A menu only lists its options.
  return kind !== 'menu' && layer.controls.some(declines) ? { key: 'asking-layer' } : undefined;
}

export type HarmlessKind = 'consent' | 'promotion' | 'tour' | 'chat' | 'news' | 'menu' | 'success' | 'tooltip';

const NEWSLETTER = anyOf('newsletters?|mailing list|stay (in touch|in the loop|up to date)|メルマガ|뉴스레터');
const OFFER = anyOf(
  '\\d+ ?% (off|discount|rabatt|korting|de (réduction|descuento|desconto)|di sconto)|(save|get) (up to )?\\d+ ?%|sale|free (shipping|delivery)|(special|limited.time|exclusive) (offer|deal)s?|black friday|(get|download|try) (our|the) app|(rate|enjoying) (us|(this|the|our) app)|survey|' +
    'angebot|soldes|offre spéciale|oferta|rebajas|скидк\\p{L}*|セール|割引|优惠|優惠|할인',
);
/** An offer of a paid plan may be a paywall that this user should not have met. */
const PLAN = anyOf('upgrade|plans?|premium|trial|paywall|subscriptions?|subscribers?|abo');
/** So may this, unless all that is asked for is an address. */
const SUBSCRIBE = anyOf('subscri\\p{L}*|abonn\\p{L}*|suscri\\p{L}*|assin\\p{L}*');
const TOUR = anyOf('tour|walkthrough|rundgang|visite guidée|ツアー');
const CHAT = anyOf('(live )?chat with|live chat|can (we|i) help|need (any )?help');
const NEWS = anyOf(
  'what.s new|new (features?|look)|release notes|introducing|neuigkeiten|nouveautés|novedades|novidades|新機能',
);

const says = ({ hints }: Layer, words: RegExp): boolean => words.test(wordsOfName(hints).join(' '));

/** It only explains a control: there is nothing in it to use. */
export const isTooltip = (layer: Layer): boolean =>
  says(layer, /\b(tool ?tip|tippy)\b/) &&
  !says(layer, /\b((alert)?dialog|modal|alert)\b/) &&
  layer.controls.length + layer.fields + layer.frames.length === 0;

/**
 * A layer is known by its title, or by the markup around all of its text. A word further down proves nothing: an error
 * may mention a discount, and hold a dropdown.
 */
const KINDS: Record<HarmlessKind, (layer: Layer) => boolean> = {
  consent: isConsent,
  menu: (layer) =>
    says(layer, /\b(listbox|menu|dropdown|date ?picker|autocomplete|suggestions)\b/) &&
    !says(layer, /\b((alert)?dialog|modal|alert)\b/),
  success: (layer) => says(layer, /\bsuccess\b/),
  tour: (layer) =>
    says(layer, /\b(tour|walkthrough|coach ?marks?|shepherd|introjs|joyride)\b/) ||
    [layer.title, ...layer.controls.map(({ name }) => name)].some((text) => TOUR.test(text)),
  chat: (layer) => says(layer, /\b(chat|livechat|intercom|messenger)\b/) || CHAT.test(layer.title),
  news: (layer) => says(layer, /\b(whats ?new|changelog|announcement)\b/) || NEWS.test(layer.title),
  promotion(layer) {
    // A form with one field, for an address, may say anywhere what it is for.
    const isSignUp = layer.fields === 1;
    const pitch = isSignUp ? layer.prose : layer.title;
    if (NEWSLETTER.test(pitch) || says(layer, /\bnewsletter\b/)) return true;
    const isOffer = OFFER.test(pitch) || says(layer, /\b(promo|promotion|advert|survey)\b/);
    const all = `${layer.text} ${layer.hints}`;
    return isOffer && !PLAN.test(all) && (isSignUp || !SUBSCRIBE.test(all));
  },
  tooltip: isTooltip,
};

/** Which of the layers that the rule "no decisions" lets us close this is, if it is any. */
export const harmlessKind = (layer: Layer): HarmlessKind | undefined =>
  (Object.keys(KINDS) as HarmlessKind[]).find((kind) => KINDS[kind](layer));
