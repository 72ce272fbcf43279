import type { PageFacts } from '../dom/facts.js';
import { quoted } from '../match/describe-element.js';
import { sameText } from '../match/words.js';
import type { Driver } from './driver.js';
import { errorShape, type GreenRecord } from './records.js';

/** Rule 4: a sign that this is not the page that the test was written for. */
export interface PageProblem {
  says: string;
  /** The same for every step that it stops. */
  key: string;
  /** `false` when the page may be whole nonetheless, so that a sure match is still allowed. */
  fatal: boolean;
  appIsDown: boolean;
}

const SIGN_IN =
  /\b(log|sign)[\s_-]?(in|on)\b|\bauth(orize)?\b|\bsso\b|anmelden|connexion|iniciar sesi|ログイン|登录|로그인/i;
const REFUSAL =
  /\b(40[134]|50[0234])\b|access denied|forbidden|not authori[sz]ed|unauthori[sz]ed|no permission|n.t have (access|permission)|session (has )?expired|not found|went wrong|unavailable|server error|maintenance|verify you are/i;

export async function pageProblem(
  driver: Driver,
  record: GreenRecord | undefined,
  page?: PageFacts,
): Promise<PageProblem | undefined> {
  const { status, page: address, redirectedFrom, failed, hasThrown } = driver.activity();
  const fatal = (key: string, says: string, appIsDown = false): PageProblem => ({ says, key, fatal: true, appIsDown });
  if (address.startsWith('chrome-error:') || address.startsWith('about:neterror'))
    return fatal('unreachable', 'the page could not be loaded', true);
  if (status !== undefined && status >= 400) {
    return fatal(`${status} ${address}`, `the page ${address} answered with HTTP ${status}`, status >= 500);
  }
  const [heading = ''] = page?.headings ?? [];
  const hasMoved = record ? record.address !== address : redirectedFrom !== undefined;
  const wasSignIn = record
    ? record.page.asksForPassword || SIGN_IN.test(`${record.address} ${record.page.headings[0]}`)
    : SIGN_IN.test(redirectedFrom ?? address);
  const isSignIn = SIGN_IN.test(address) || (page?.asksForPassword === true && (hasMoved || SIGN_IN.test(heading)));
  if (isSignIn && !wasSignIn && (hasMoved || record))
    return fatal('sign-in', `the test was sent to a sign-in page (${address})`);
  const refusal = page?.headings
    .slice(0, 3)
    .find((text) => REFUSAL.test(text) && !record?.page.headings.includes(text));
  if (refusal) return fatal(`says ${refusal}`, `the page says ${quoted(refusal)}`);
  if (record && hasMoved && page && !sameText(heading || page.title, record.page.headings[0] || record.page.title)) {
    return fatal(`moved ${address}`, `the page is ${address}, but on the green run it was ${record.address}`);
  }

  const isNew = (shape: string): boolean => !record?.noise.includes(shape);
  const broken = failed.filter(({ shape, essential }) => essential && isNew(shape));
  const request = broken.find(({ status: code }) => code !== 404) ?? broken[0];
  if (request) {
    const says = `the request ${request.line} failed with ${request.failure}`;
    const appIsDown = request.status >= 500 || request.status === 0;
    return { says, key: `${request.failure} ${request.line}`, fatal: request.status !== 404, appIsDown };
  }
  const crash = hasThrown && (await driver.errors()).uncaught.find((message) => isNew(errorShape(message)));
  return crash
    ? {
        says: `the page threw ${quoted(crash, 200)}`,
        key: `threw ${errorShape(crash)}`,
        fatal: false,
        appIsDown: false,
      }
    : undefined;
}
