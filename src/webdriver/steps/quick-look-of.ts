import type { Look } from '../../driver/look.js';
import type { Reply } from '../driver/page-script.js';
import type { Session } from '../driver/session.js';
import type { QuickLook } from './search.js';

/** What a page's answer to a plain look tells a search. A list is judged by its first item. */
export function quickLookOf(reply: Reply | undefined, session: Session): QuickLook | Error | undefined {
  const alert = session.takeAlert();
  if (alert || !reply || reply.isInvalid) return alert;
  const look = reply.result as Look;
  return { hasMatch: look.count > 0, isAsRecorded: (fingerprint) => fingerprint.split('+')[0] === look.fingerprint };
}
