import type { Link } from '../../events/link.js';
import { isFactory } from '../../selector/factories.js';
import { ENTER_FRAME, splitSelector } from '../../selector/split-selector.js';
import { unwrap } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import { type TracedLink, type Tracing, traceLink } from './trace-link.js';
import { allTexts } from './trace-text.js';

/**
 * The calls that are written in one expression. `this.row = page.locator('tr')` and `this.row.getByRole('link')` are
 * two segments. Where a stored locator is used as it is, the last segment has no links.
 */
export interface Segment {
  links: TracedLink[];
  /** What the first call is made on: a page in the first segment, and the locator so far in the others. */
  receiver?: At;
}

// The locators that `all()` gives come with no chain, so the first call on one seems to have made the whole selector.
const ITEM_OF_ALL = /^(.* >> nth=\d+)(?: >> (.*))?$/s;

/** `used` is the expression that gave the finished locator to its step. */
export function traceChain(chain: Link[], tracing: Tracing, used?: At): Segment[] {
  const added = chain.map(({ selector }, index) =>
    selector.slice(chain[index - 1]?.selector.length ?? 0).replace(/^ >> /, ''),
  );
  // Playwright enters a frame with the next call, but in the source that belongs to the call that named the frame.
  for (const [index, text] of added.entries()) {
    if (index === 0 || !text.startsWith(ENTER_FRAME)) continue;
    added[index - 1] = [added[index - 1], ENTER_FRAME].filter(Boolean).join(' >> ');
    added[index] = text.slice(ENTER_FRAME.length).replace(/^ >> /, '');
  }
  const [, inherited, own] = ITEM_OF_ALL.exec(added[0] ?? '') ?? [];
  const isItem = inherited !== undefined && !isWrittenOut(chain[0] as Link, added[0] ?? '', tracing);
  const segments: Segment[] = [];
  if (isItem) {
    added[0] = own ?? '';
    segments.push({
      links: [
        { method: 'all', reach: () => [], parts: splitSelector(inherited), inputs: new Map(), hasOtherVariables: true },
      ],
    });
  }
  let previous: TracedLink | undefined;
  const isPrevious = (at: At | undefined): boolean => at !== undefined && unwrap(at.node) === previous?.call?.node;
  for (const [index, link] of chain.entries()) {
    const written = added[index] ?? '';
    const found = traceLink(link, written ? splitSelector(written) : [], written, tracing);
    const traced =
      index === 0 && !isItem && !canStartChain(found)
        ? { ...found, call: undefined, selector: undefined, inputs: new Map() }
        : found;
    const receiver = traced.call && { source: traced.call.source, node: traced.call.node.callee.object };
    if (isPrevious(receiver)) segments.at(-1)?.links.push(traced);
    else segments.push({ links: [traced], receiver });
    previous = traced;
  }
  return used && !isPrevious(used) ? [...segments, { links: [], receiver: used }] : segments;
}

// A locator that was made while nothing was watching has no chain either, and its parts are not this call's to rewrite.
function canStartChain({ method, parts }: TracedLink): boolean {
  if (method.startsWith('getBy')) return parts.filter(({ source }) => source !== ENTER_FRAME).length === 1;
  return !isFactory(method) || /^(locator|frameLocator)$/.test(method);
}

function isWrittenOut(link: Link, written: string, tracing: Tracing): boolean {
  const { selector } = traceLink(link, splitSelector(written), written, tracing);
  const isKnown =
    selector !== undefined && allTexts(selector.text).some(({ kind }) => kind === 'literal' || kind === 'template');
  return isKnown || !isFactory(link.method);
}
