import { queryWithoutCodes } from './codes.js';
import { hash } from './text.js';
import { findTokens, looksRandom } from './tokens.js';

export const isTokenInPath = (segment: string): boolean =>
  /@|%40/.test(segment) ||
  findTokens(segment).length > 0 ||
  (/^[\w=-]{14,}$/.test(segment) && looksRandom(segment)) ||
  (/\d/.test(segment) && /[a-z]/i.test(segment) && /[a-z\d]{16}|^[a-f\d-]{8,}$/i.test(segment));

/** An address without what may be secret: credentials, tokens in the path, and the query, which leaves only a hash. */
export function safeAddress(address: string): string {
  if (/^(data|blob|javascript):/i.test(address)) return address.replace(/:.*/s, ':');
  const [, path = '', query = '', fragment = ''] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(address.trim()) ?? [];
  const safe = (text: string): string =>
    text
      .replace(/\/\/[^/]*@/, '//')
      .replace(/;.*/s, '')
      .replace(/[^/#]+/g, (segment) => (isTokenInPath(segment) ? '*' : segment));
  return `${safe(path)}${query.length > 1 ? `?${hash(queryWithoutCodes(query))}` : ''}${safe(fragment.replace(/[^#/]*[?=].*/s, ''))}`;
}

/** What stays the same when a page is deployed elsewhere or shows another item: its path, without ids. */
export function pageShape(url: string): string {
  if (!/^(https?|file):/.test(url)) return url.replace(/^(data|blob):.*/s, '$1:');
  const { pathname, hash: fragment, protocol } = new URL(url);
  const path = protocol === 'file:' ? pathname.replace(/.*\//, '/') : withSlashes(pathname);
  return safeAddress(`${path}${/^#!?\//.test(fragment) ? fragment : ''}`)
    .replace(/(?<=\/)(\d+|[^/]*\d{5}[^/]*)(?=\/|$)/g, '*')
    .replace(/(?<=.)\/$/, '');
}

/** Routers differ in whether they escape the slashes of a path within a path. */
export const withSlashes = (path: string): string => path.replace(/%2f/gi, '/');
