import type { ElementOption } from '../../engine/advisor.js';
import type { Tidy } from '../scrub.js';

const NEVER_SENT = /^(value|style|role|srcdoc|nonce|on\w+|aria-value\w+)$|token|secret|password|csrf|session/i;
const ADDRESS = /^(href|src|action|formaction)$/;
const MOST_ATTRIBUTES = 4;

/** One line for an element. Every text of the page in it is quoted. */
export function describeOption({ role, tag, name, attributes, context }: ElementOption, tidy: Tidy): string {
  const telling = Object.entries(attributes)
    .filter(([key, value]) => value && value !== name && !NEVER_SENT.test(key))
    .slice(0, MOST_ATTRIBUTES)
    .map(([key, value]) => `${tidy(key, 24)}=${JSON.stringify(tidy(ADDRESS.test(key) ? pathOf(value) : value, 40))}`);
  const quotedName = name && JSON.stringify(tidy(name, 80));
  return [tidy(role || tag, 24), quotedName, ...telling, context && `(${tidy(context, 120)})`]
    .filter(Boolean)
    .join(' ');
}

const pathOf = (address: string): string => address.replace(/\?.*|#[^#]*=.*|(?<=^(?:data|javascript):).*/is, '');
