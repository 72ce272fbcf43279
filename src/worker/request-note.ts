import { createRequire } from 'node:module';
import type * as Tldts from 'tldts';
import type { RequestNote } from '../driver/capabilities.js';
import { pageShape } from '../portable/address.js';
import { queryWithoutCodes } from '../portable/codes.js';
import { hash } from '../portable/text.js';

/** The types of request that a step may be waiting for. */
export const AWAITED: ReadonlySet<string> = new Set(['document', 'xhr', 'xmlhttprequest', 'fetch', 'script']);

/** How a request is known from run to run. One that no step would wait for has no note. */
export function noteOf(
  { method, url, type }: { method: string; url: string; type: string },
  isNavigation: boolean,
  pageUrl: string,
): RequestNote | undefined {
  const isOwn = isNavigation || isSameSite(url, pageUrl);
  if (!AWAITED.has(type) || (!isOwn && (type === 'script' || type === 'document'))) return undefined;
  const { host, search } = new URL(url);
  const line = `${method} ${isOwn ? '' : host}${pageShape(url)}`;
  // Long numbers in a query are mostly there to defeat caches.
  const shape = hash(`${line}${queryWithoutCodes(search).replace(/[\d.]{9,}/g, '')}`);
  return {
    line,
    shape,
    kind: hash(`any ${line}${search.replace(/=[^&]*(\d|[A-Z][a-z]*[A-Z])[^&]*/g, '')}`),
    essential: isOwn,
  };
}

/** Whether a request failed, and was not merely called off. */
export const isFault = (error: string): boolean => !/abort|cancel/i.test(error);

const load = createRequire(import.meta.url);

/** Whether two addresses have one owner: `api.shop.co.uk` and `shop.co.uk` do, `tracker.co.uk` does not. */
export function isSameSite(address: string, other: string): boolean {
  const hostOf = (url: string): string => (URL.canParse(url) ? new URL(url).hostname : '');
  const host = hostOf(address);
  const otherHost = hostOf(other);
  if (host === otherHost) return true;
  // The list of public suffixes is large, and a suite that stays on one host never needs it.
  const { getDomain } = load('tldts') as typeof Tldts;
  const siteOf = (name: string): string =>
    name.endsWith('.localhost') ? 'localhost' : (getDomain(name, { allowPrivateDomains: true }) ?? name);
  return siteOf(host) === siteOf(otherHost);
}
