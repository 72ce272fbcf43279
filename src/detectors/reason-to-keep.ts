import type { Layer } from '../dom/cover.js';
import { wordsOfName } from '../match/words.js';
import { anyOf } from './any-of.js';
import { harmlessKind } from './harmless-kind.js';

// These two lists make no layer harmless. They catch a harmless kind gone wrong, such as a chat that reports a failure.
const ERROR = anyOf(
  '\\p{L}*errors?|exception|traceback|crashed|failed|failure|could ?n.?o?t|cannot|can.t|unable|went wrong|problem|denied|declined|expired|timed out|invalid|unavailable|offline|connection lost|not found|forbidden|unauthori[sz]ed|suspended|locked|oops|try again|unsaved|not (been )?saved|out of stock|(signed|logged) out|no longer|has ended|exceeded|limit reached|maintenance|warning|' +
    'rejected|incorrect|not (allowed|permitted|available|valid|supported)|blocked|too many|conflict|sold out|insufficient|unsuccessful|(is|are) (required|missing)|disconnected|(was|has been) cancell?ed|' +
    'fehler\\p{L}*|fehlgeschlagen|abgelaufen|erreur|échec|échoué|impossible|expiré\\p{L}*|falló|fallo|no se pudo|errore|non riuscit\\p{L}|erro|falha|falhou|fout|mislukt|błąd|fel|fejl|feil|virhe|chyba|hata|ошибка|не удалось|помилка|σφάλμα|' +
    'エラー|失敗|错误|錯誤|失败|오류|실패|ข้อผิดพลาด|lỗi|gagal|kesalahan|त्रुटि',
);
const GRAVE = anyOf(
  'are you sure|delete|remove|discard|overwrite|leave|confirm|cancel (your|the|this)|sign in|log in|terms|agree|verify|wirklich|löschen|supprimer|eliminar|eliminare|excluir|verwijderen|удалить|削除|删除|삭제',
);

/** Rule 9: why a layer must stay. Only one that is recognised as harmless has no such reason. */
export function reasonToKeep(layer: Layer): string | undefined {
  const { title, prose, hints, tones, painted, used } = layer;
  if (!painted) return 'it is invisible, and blocks users too';
  const kind = harmlessKind(layer);
  const looksLikeError = /\b(error|danger|failure|warning)\b/.test(wordsOfName(tones).join(' '));
  // Consent texts speak of what "cannot be switched off", so only their start is read for errors.
  if (looksLikeError || ERROR.test(kind === 'consent' ? title.slice(0, 40) : prose)) return 'it reports an error';
  if (used) return 'the test has been using it, so it should have closed by itself';
  if (kind === 'consent') return undefined;
  const asks = /[?？]/.test(prose);
  if (/\balertdialog\b/.test(hints) || (asks && (!kind || GRAVE.test(prose))))
    return "it asks a question that is the user's to answer";
  return kind
    ? undefined
    : 'it is not recognised as consent, a promotion, a tour, a chat, news, a stray menu or a notice of success';
}
