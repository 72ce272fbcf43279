import type { Layer, LayerControl } from '../dom/cover.js';
import { wordsOfName } from '../match/words.js';

type Words = Pick<RegExp, 'test'>;

/** Any of these phrases, as whole words. Compiling them all takes 15 ms, which a green run should not pay. */
function anyOf(phrases: string): Words {
  let pattern: RegExp | undefined;
  // Scripts without spaces have no word boundaries to ask for.
  const whole = (phrase: string): string =>
    /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(phrase) ? `(?<!\\p{L})${phrase}(?!\\p{L})` : phrase;
  return {
    test(text) {
      pattern ??= new RegExp(phrases.split('|').map(whole).join('|'), 'iu');
      return pattern.test(text);
    },
  };
}

const ERROR = anyOf(
  '\\p{L}*errors?|exception|traceback|crashed|failed|failure|could ?n.?o?t|cannot|can.t|unable|went wrong|problem|denied|declined|expired|timed out|invalid|unavailable|offline|connection lost|not found|forbidden|unauthori[sz]ed|suspended|locked|oops|try again|unsaved|not (been )?saved|out of stock|(signed|logged) out|no longer|has ended|exceeded|limit reached|maintenance|warning|' +
    'rejected|incorrect|not (allowed|permitted|available|valid|supported)|blocked|too many|conflict|sold out|insufficient|unsuccessful|(is|are) (required|missing)|disconnected|(was|has been) cancell?ed|' +
    'fehler\\p{L}*|fehlgeschlagen|abgelaufen|erreur|échec|échoué|impossible|expiré\\p{L}*|falló|fallo|no se pudo|errore|non riuscit\\p{L}|erro|falha|falhou|fout|mislukt|błąd|fel|fejl|feil|virhe|chyba|hata|ошибка|не удалось|помилка|σφάλμα|' +
    'エラー|失敗|错误|錯誤|失败|오류|실패|ข้อผิดพลาด|lỗi|gagal|kesalahan|त्रुटि',
);
const CONSENT = anyOf(
  'cookies?|consent|gdpr|privacy|tracking|datenschutz\\p{L}*|einwilligung|confidentialité|privacidad|privacidade|ciasteczk\\p{L}*|kakor|eväste\\p{L}*|çerez\\p{L}*|куки|クッキー|Cookie|隐私|隱私|쿠키|คุกกี้',
);
const PROMOTION = anyOf(
  'newsletter|subscribe|discount|offer|sale|coupon|\\d+ ?%|free shipping|promo\\p{L}*|tour|what.s new|new feature|welcome|chat|help|survey|feedback|rate us|enjoying|our app|the app|notifications|stay in touch|tips?|rabatt|angebot|réduction|offre|descuento|oferta|sconto|desconto|korting|скидк\\p{L}*|セール|割引|优惠|優惠|할인',
);
const GRAVE = anyOf(
  'are you sure|delete|remove|discard|overwrite|leave|confirm|cancel (your|the|this)|sign in|log in|terms|agree|verify|wirklich|löschen|supprimer|eliminar|eliminare|excluir|verwijderen|удалить|削除|删除|삭제',
);

const DECLINE = anyOf(
  'reject|decline|deny|refuse|disagree|do not (accept|agree|consent)|(necessary|essential|required)( cookies)? only|only (strictly )?(necessary|essential|required)|(continue )?without accepting|' +
    'ablehnen|nur (notwendige|erforderliche|essenzielle)\\p{L}*|refuser|sans accepter|rechazar|solo (las )?(necesarias|necessari)|rifiuta|senza accettare|rejeitar|recusar|weigeren|afwijzen|alleen noodzakelijk\\p{L}*|odrzuć|avvisa|neka|afvis|avvis|hylkää|odmítnout|reddet|отклонить|відхилити|απόρριψη|' +
    '拒否|同意しない|拒绝|拒絕|不同意|거부|ปฏิเสธ|từ chối|tolak|अस्वीकार',
);
const CLOSE = anyOf(
  'close|dismiss|hide|minimi[sz]e|schlie(ß|ss)en|fermer|cerrar|chiudi|fechar|sluiten|zamknij|stäng|luk|lukk|sulje|zavřít|kapat|закрыть|закрити|κλείσιμο|閉じる|关闭|關閉|닫기|ปิด|đóng|tutup|बंद',
);
const SKIP = anyOf(
  'skip|no,? thanks?( you)?|not now|not interested|(maybe|remind me) later|later|end tour|nein,? danke|später|überspringen|non,? merci|plus tard|passer|ignorer|no,? gracias|ahora no|más tarde|omitir|saltar|no,? grazie|salta|più tardi|não,? obrigad[oa]|agora não|pular|nee,? bedankt|overslaan|nie,? dziękuję|pomiń|nej,? tack|нет,? спасибо|пропустить|позже|' +
    'スキップ|後で|あとで|結構です|跳过|跳過|稍后|不用了|건너뛰기|나중에',
);
const AGREES = anyOf(
  'accept|agree|allow|confirm|save|yes|ok|akzeptieren|zustimmen|accepter|aceptar|accetta|aceitar|accepteren|принять|同意|接受|동의|account|subscribe|pay|buy',
);

/** Rule 9: why a layer must stay, if it must. */
export function reasonToKeep({ text, hints, painted, used, fields, markup }: Layer): string | undefined {
  if (!painted) return 'it is invisible, and blocks users too';
  const isConsent = CONSENT.test(text);
  const isKnown = isConsent || PROMOTION.test(text) || PROMOTION.test(wordsOfName(hints).join(' '));
  const looksLikeError = /\b(error|danger|failure)\b/.test(
    wordsOfName(`${markup.classes.join(' ')} ${markup.attrs.id ?? ''}`).join(' '),
  );
  if (isMenu({ hints })) return undefined;
  // Consent texts speak of what "cannot be switched off", so only their start is read for errors.
  if (looksLikeError || ERROR.test(isConsent ? text.slice(0, 40) : text)) return 'it reports an error';
  if (used) return 'the test has been using it, so it should have closed by itself';
  if (!isConsent && GRAVE.test(text) && (/[?？]/.test(text) || !isKnown))
    return "it asks for a decision that is the user's";
  if (isKnown) return undefined;
  if (/[?？]/.test(text) || /\balertdialog\b/.test(hints)) return "it asks a question that is the user's to answer";
  if (/\balert\b/.test(hints)) return 'it is an alert';
  return fields > 0 ? 'it is a form that the user is asked to fill' : undefined;
}

/** A list of choices that was left open. */
export const isMenu = ({ hints }: Pick<Layer, 'hints'>): boolean =>
  /\b(listbox|menu|dropdown|datepicker|autocomplete|suggestions)\b/i.test(hints) &&
  !/\b(alert)?dialog\b|cookie|consent/i.test(hints);

/** The control that gets rid of a layer and agrees to nothing: for consent, declining comes before closing. */
export function dismissingControl(layer: Layer): LayerControl | undefined {
  const controls = layer.controls
    .filter(({ attrs }) => !attrs.href || /^(#|javascript:)/.test(attrs.href))
    .map((control) =>
      /\p{L}/u.test(control.name) ? control : { ...control, name: control.attrs.title ?? control.name },
    );
  const declines = ({ name }: LayerControl): boolean =>
    name.length <= 50 && DECLINE.test(name) && !/subscri|abonn|pay|bezahl/i.test(name);
  const says =
    (words: Words) =>
    ({ name }: LayerControl): boolean =>
      name.length <= 50 && words.test(name) && !AGREES.test(name);
  const isCross = ({ name, classes, attrs, icon }: LayerControl): boolean =>
    /^[×✕✖✗⨯╳xX]$/.test(name) ||
    (!/\p{L}/u.test(name) &&
      /\b(close|dismiss|times|xmark)\b/.test(
        wordsOfName([...classes, attrs.id, attrs.title, attrs['data-testid'], icon].join(' ')).join(' '),
      ));
  const order = [says(CLOSE), isCross, says(SKIP)];
  const tests = CONSENT.test(layer.text) ? [declines, ...order] : [...order, declines];
  return tests.map((test) => controls.find(test)).find(Boolean);
}
