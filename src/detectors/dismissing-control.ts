import type { Layer, LayerControl } from '../driver/capabilities.js';
import { anyOf, type Words } from '../match/text/any-of.js';
import { wordsOfName } from '../match/text/words.js';

const LONGEST_BUTTON = 50; // A longer name is a sentence that only mentions closing.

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
  'accept|agree|allow|confirm|save|yes|ok|got it|akzeptieren|zustimmen|accepter|aceptar|accetta|aceitar|accepteren|принять|同意|接受|동의|account|subscribe|pay|buy',
);

/** The control that gets rid of a layer and agrees to nothing: for consent, declining comes before closing. */
export function dismissingControl(layer: Layer, isConsent: boolean): LayerControl | undefined {
  const controls = layer.controls
    .filter(({ attrs }) => !attrs.href || /^(#|javascript:)/.test(attrs.href))
    .map((control) =>
      /\p{L}/u.test(control.name) ? control : { ...control, name: control.attrs.title ?? control.name },
    );
  const says =
    (words: Words) =>
    ({ name }: LayerControl): boolean =>
      name.length <= LONGEST_BUTTON && words.test(name) && !AGREES.test(name);
  const isCross = ({ name, classes, attrs, icon }: LayerControl): boolean =>
    /^[×✕✖✗⨯╳xX]$/.test(name) ||
    (!/\p{L}/u.test(name) &&
      /\b(close|dismiss|times|xmark)\b/.test(
        wordsOfName([...classes, attrs.id, attrs.title, attrs['data-testid'], icon].join(' ')).join(' '),
      ));
  const order = [says(CLOSE), isCross, says(SKIP)];
  const tests = isConsent ? [declines, ...order] : order;
  return tests.map((test) => controls.find(test)).find(Boolean);
}

export const declines = ({ name }: LayerControl): boolean =>
  name.length <= LONGEST_BUTTON && DECLINE.test(name) && !/subscri|abonn|pay|bezahl/i.test(name);

/** Whether a control gives or withholds consent. */
export const answersConsent = ({ name }: LayerControl): boolean => AGREES.test(name) || DECLINE.test(name);
