import { partsIn } from '../../selector/dialects.js';
import { argumentFor, BY, type Method } from '../../selector/selenium/by.js';
import { endOf, startOf } from '../../syntax/nodes.js';
import type { TracedLink } from '../trace/trace-chain.js';
import type { TracedBy } from '../trace/trace-search.js';
import type { Guard } from './guard.js';
import { COST, cheapest, combine, editsOf, keep, type Option } from './option.js';
import { rewriteText } from './rewrite-text.js';

/** Those that say most come first. A suite that writes CSS or XPath gets CSS where that will do. */
const PLAIN: Method[] = ['css', 'xpath', 'linkText', 'partialLinkText'];
const SPECIFIC: Method[] = ['id', 'name', 'className', ...PLAIN];

/** The ways to make a `By` find what a selector's last search finds: with another string, or with another method too. */
export function rewriteBy(by: TracedBy, link: TracedLink, selector: string, guard: Guard): Option[] {
  const part = BY.lastSearchOf(selector);
  const methods = [by.method, ...(by.method === 'css' || by.method === 'xpath' ? PLAIN : SPECIFIC)];
  const method = part && methods.find((next) => argumentFor(next, part) !== undefined);
  if (!part || !method) return [];
  const strings = rewriteText(by.text, argumentFor(method, part) ?? '', guard);
  const options = method === by.method ? combine([keep([by])], strings) : withMethod(by, method, strings, guard);
  return cheapest(guard.items?.mark(link, partsIn(BY.join([part])), options) ?? options);
}

function withMethod(by: TracedBy, method: Method, strings: Option[], guard: Guard): Option[] {
  const { source, node, name, argument, text } = by;
  // A string that is written elsewhere may go to other methods too, and a helper's `By` may get other strings.
  const isHere = (option: Option): boolean =>
    editsOf(option).every((edited) => edited.source === source && source.ancestorsOf(edited.node).includes(node));
  const isOwn = text.kind === 'literal' || text.kind === 'template' || strings.some((next) => editsOf(next).length > 0);
  if (!isOwn || startOf(name) === startOf(argument)) return [];
  const renamed = source.edit(startOf(name), endOf(name), method);
  return combine(guard.editBy(by, text, [renamed], COST.replaceCall), strings.filter(isHere));
}
