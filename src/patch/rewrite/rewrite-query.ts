import { partsIn } from '../../selector/dialects.js';
import type { TracedLink } from '../trace/trace-chain.js';
import { lastStringOf } from '../trace/trace-query.js';
import type { Text } from '../trace/trace-text.js';
import type { Guard } from './guard.js';
import { cheapest, type Option } from './option.js';
import { rewriteText } from './rewrite-text.js';

/** The ways to make the string of a `$` or `$$` find what a selector's last search finds. */
export function rewriteQuery(text: Text, link: TracedLink, selector: string, guard: Guard): Option[] {
  const written = lastStringOf(selector);
  const options = written === undefined ? [] : rewriteText(text, written, guard);
  const search = partsIn(selector).filter(({ narrows }) => !narrows);
  return cheapest(guard.items?.mark(link, search.slice(-1), options) ?? options);
}
