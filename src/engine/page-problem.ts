import { activityOf, errorsOf } from '../driver/activity.js';
import type { Driver, FramePath } from '../driver/driver.js';
import { readPage } from '../driver/questions.js';
import { errorShape } from '../effects/error-shape.js';
import { sameText } from '../match/text/words.js';
import { withSlashes } from '../portable/address.js';
import type { Reason } from '../reasons/reason.js';
import type { PageFacts } from '../snapshot/facts.js';
import { type GreenRecord, isNewFault } from './green-record.js';
import { hasSameContent } from './has-same-content.js';
import { isAddressOf } from './navigation.js';

const MAIN_HEADINGS = 3; // A refusal of access is said at the top of a page.

/** Rule "same page": a sign that this is not the page that the test was written for. */
export interface PageProblem {
  reason: Reason;
  /** Groups the steps that this problem stops. */
  cause: string;
  /** `false` when the page may work nonetheless, so that a sure match is still allowed. */
  fatal: boolean;
  appIsDown: boolean;
}

const SIGN_IN =
  /\b(log|sign)[\s_-]?(in|on)\b|\bauth(orize)?\b|\bsso\b|anmelden|connexion|iniciar sesi|ログイン|登录|로그인/i;
const REFUSAL =
  /\b(40[134]|50[0234])\b|access denied|forbidden|not authori[sz]ed|unauthori[sz]ed|no permission|n.t have (access|permission)|session (has )?expired|not found|went wrong|unavailable|server error|maintenance|verify you are/i;

/**
 * `page` is what `frame` shows now. `isSameContent`: it still holds an element that this test has used, so another
 * address says nothing.
 */
export async function pageProblem(
  driver: Driver,
  record?: GreenRecord,
  page?: PageFacts,
  isSameContent = false,
  frame: FramePath = [],
): Promise<PageProblem | undefined> {
  const { status, page: address, redirectedFrom, failed, hasGap, hasThrown } = activityOf(driver);
  const fatal = (cause: string, reason: Reason): PageProblem => ({ reason, cause, fatal: true, appIsDown: false });
  if (address.startsWith('chrome-error:') || address.startsWith('about:neterror'))
    return { ...fatal('unreachable', { key: 'unreachable' }), appIsDown: true };
  if (status !== undefined && status >= 400)
    return { ...fatal(`${status} ${address}`, { key: 'http-error', address, status }), appIsDown: status >= 500 };
  const [heading = ''] = page?.headings ?? [];
  const hasMoved = record ? withSlashes(record.address) !== address : redirectedFrom !== undefined;
  const wasSignIn = record
    ? record.page.asksForPassword || SIGN_IN.test(`${record.address} ${record.page.headings[0]}`)
    : SIGN_IN.test(redirectedFrom ?? address);
  const isSignIn = SIGN_IN.test(address) || (page?.asksForPassword === true && (hasMoved || SIGN_IN.test(heading)));
  const asksAnew = hasMoved && page?.asksForPassword === true && record?.page.asksForPassword === false;
  if (asksAnew || (isSignIn && !wasSignIn && (hasMoved || record)))
    return fatal('sign-in', { key: 'sign-in', address });
  const refusal = page?.headings
    .slice(0, MAIN_HEADINGS)
    .find((text) => REFUSAL.test(text) && !record?.page.headings.includes(text));
  if (refusal) return fatal(`says ${refusal}`, { key: 'page-refuses', text: refusal });
  const isRetitled = record && page && !sameText(heading || page.title, record.page.headings[0] || record.page.title);
  if (hasMoved && isRetitled && !isSameContent && !(await isSamePage(driver, record, frame)))
    return fatal(`moved ${address}`, { key: 'other-page', before: record.address, now: address });

  const broken = failed.filter((request) => request.essential && isNewFault(record, request));
  const request = broken.find(({ status: code }) => code !== 404) ?? broken[0];
  if (request) {
    const { line, failure } = request;
    const appIsDown = request.status >= 500 || request.status === 0;
    const problem = fatal(`${failure} ${line}`, { key: 'request-failed', line, failure });
    return { ...problem, fatal: request.status !== 404 || hasGap === true, appIsDown };
  }
  if (hasGap) return fatal('requests-unseen', { key: 'requests-unseen' });
  const text = hasThrown && (await errorsOf(driver)).uncaught.find((message) => isNewFault(record, message));
  return text ? { ...fatal(`threw ${errorShape(text)}`, { key: 'page-threw', text }), fatal: false } : undefined;
}

/** Whether a page with another address and title is the one that the test went to, or one of the recorded kind. */
async function isSamePage(driver: Driver, record: GreenRecord, frame: FramePath): Promise<boolean> {
  const address = driver.location().page;
  if (isAddressOf(record.destination, address)) return true;
  // An app that cannot show an item sends the user up to its list, or home.
  if (withSlashes(record.address).startsWith(address.replace(/\/?$/, '/'))) return false;
  const skeleton = record.skeleton();
  const now = skeleton && (await readPage(driver, frame));
  if (!skeleton || !now || 'tooMany' in now) return false;
  return hasSameContent(skeleton, record.capture.nodes?.[0] ?? -1, now.skeleton);
}
