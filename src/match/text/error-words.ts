import { anyOf, type Words } from './any-of.js';

/** What a text says when it reports a failure. */
export const ERROR_WORDS: Words = anyOf(
  '\\p{L}*errors?|exception|traceback|crashed|failed|failure|could ?n.?o?t|cannot|can.t|unable|went wrong|problem|denied|declined|expired|timed out|invalid|unavailable|offline|connection lost|not found|forbidden|unauthori[sz]ed|suspended|locked|oops|try again|unsaved|not (been )?saved|out of stock|(signed|logged) out|no longer|has ended|exceeded|limit reached|maintenance|warning|' +
    'rejected|incorrect|not (allowed|permitted|available|valid|supported)|blocked|too many|conflict|sold out|insufficient|unsuccessful|(is|are) (required|missing)|disconnected|(was|has been) cancell?ed|' +
    'fehler\\p{L}*|fehlgeschlagen|abgelaufen|erreur|échec|échoué|impossible|expiré\\p{L}*|falló|fallo|no se pudo|errore|non riuscit\\p{L}|erro|falha|falhou|fout|mislukt|błąd|fel|fejl|feil|virhe|chyba|hata|ошибка|не удалось|помилка|σφάλμα|' +
    'エラー|失敗|错误|錯誤|失败|오류|실패|ข้อผิดพลาด|lỗi|gagal|kesalahan|त्रुटि',
);
