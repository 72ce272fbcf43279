import type { CallExpression, MemberExpression, Node } from '@babel/types';
import type { Link, SourceLocation } from '../../events/link.js';
import { argumentOf } from '../../selector/locator.js';
import type { Part } from '../../selector/playwright/calls.js';
import {
  addedByEach,
  entersFrame,
  isFactory,
  partsOf,
  sameParts,
  splitAtItem,
  startsAtArgument,
  stringIn,
  toParts,
} from '../../selector/playwright/calls.js';
import { descendants, nameOf, propertyOf, unwrap } from '../../syntax/nodes.js';
import type { At, SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import type { RevealedValues } from './revealed-values.js';
import { allTexts, bindText, type Text, traceText } from './trace-text.js';

/**
 * The calls that are written in one expression. `this.row = page.locator('tr')` and `this.row.getByRole('link')` are
 * two segments. Where a stored locator is used as it is, the last segment has no links.
 */
export interface Segment {
  links: TracedLink[];
  /** What the first call is made on: a page in the first segment, and the locator so far in the others. */
  receiver?: At;
}

/** `used` is the expression that gave the finished locator to its step. */
export function traceChain(chain: Link[], tracing: Tracing, used?: At): Segment[] {
  const added = addedByEach(chain.map(({ selector }) => selector));
  // The locators that `all()` gives come with no chain, so the first call on one seems to have made the whole selector.
  const [inherited, own] = splitAtItem(added[0] ?? '');
  const isItem = inherited !== undefined && !isWrittenOut(chain[0] as Link, added[0] ?? '', tracing);
  const segments: Segment[] = [];
  if (isItem) {
    added[0] = own ?? '';
    segments.push({
      links: [
        { method: 'all', reach: () => [], parts: partsOf(inherited), inputs: new Map(), hasOtherVariables: true },
      ],
    });
  }
  let previous: TracedLink | undefined;
  const isPrevious = (at: At | undefined): boolean => at !== undefined && unwrap(at.node) === previous?.call?.node;
  for (const [index, link] of chain.entries()) {
    const written = added[index] ?? '';
    const found = traceLink(link, partsOf(written), written, tracing);
    const traced =
      index === 0 && !isItem && !canStartChain(found)
        ? { ...found, call: undefined, selector: undefined, inputs: new Map() }
        : found;
    const receiver = traced.call && { source: traced.call.source, node: sidesOf(traced.call.node).outer };
    if (isPrevious(receiver)) segments.at(-1)?.links.push(traced);
    else segments.push({ links: [traced], receiver });
    previous = traced;
  }
  return used && !isPrevious(used) ? [...segments, { links: [], receiver: used }] : segments;
}

// A locator that was made while nothing was watching has no chain either, and its parts are not this call's to rewrite.
function canStartChain({ method, parts }: TracedLink): boolean {
  if (method.startsWith('getBy')) return parts.filter((part) => !entersFrame(part)).length === 1;
  return !isFactory(method) || /^(locator|frameLocator)$/.test(method);
}

function isWrittenOut(link: Link, written: string, tracing: Tracing): boolean {
  const { selector } = traceLink(link, partsOf(written), written, tracing);
  const isKnown =
    selector !== undefined && allTexts(selector.text).some(({ kind }) => kind === 'literal' || kind === 'template');
  return isKnown || !isFactory(link.method);
}

export type MethodCall = CallExpression & { callee: MemberExpression };

/** A call that built a locator, and the source of each thing that it added to the selector. */
export interface TracedLink {
  method: string;
  parts: Part[];
  /** Absent where the source has no such call, as for the locators that `all()` gives. */
  call?: At<MethodCall>;
  /** The selector string of `locator('…')` or `page.click('…')`, and how many of the parts it made. */
  selector?: { text: Text; length: number };
  /** By the index of the part that each made. */
  inputs: Map<number, Inputs>;
  /** Whether it has a variable argument that is none of the above, as `nth(index)` does. */
  hasOtherVariables: boolean;
  /** The files that may have had a part in the call. */
  reach(): SourceFile[];
}

export interface Inputs {
  role?: Text;
  text?: Text;
  inner?: Segment[];
}

export interface Tracing {
  sources: Sources;
  typed: RevealedValues;
  /** Every frame of the step and of the calls that built its locator. */
  sites: SourceLocation[];
}

const OPTION_OF: Record<string, string> = {
  role: 'name',
  'has-text': 'hasText',
  'has-not-text': 'hasNotText',
  has: 'has',
  'has-not': 'hasNot',
};

/** `written` is what the link added to the selector, with the spacing that the source gave it. */
function traceLink(link: Link, parts: Part[], written: string, tracing: Tracing): TracedLink {
  const { method, stack } = link;
  const { sources, typed, sites } = tracing;
  const reach = (): SourceFile[] => sources.reachable(sites);
  const traced: TracedLink = { method, parts, reach, inputs: new Map(), hasOtherVariables: false };
  const call = sources.callAt(stack[0], (node) => isMethodCall(node) && nameOf(node.callee) === method) as
    | At<MethodCall>
    | undefined;
  if (!call) return traced;
  const [first, second] = call.node.arguments.map(unwrap);
  const explained = new Set<Node | undefined>(startsAtArgument(method) ? [first] : []);
  const trace = (node: Node | undefined, value: string): Text | undefined => {
    if (!node) return undefined;
    explained.add(node);
    const text = traceText(valueAt({ source: call.source, node }, sources, stack.slice(1), sites));
    typed.learn(text.value, value);
    return bindText(text, typed.reveal(value));
  };

  const internal = parts.findIndex(({ isPlain }) => !isPlain);
  const length = internal < 0 ? parts.length : internal;
  if (length > 0 && (!isFactory(method) || /^(locator|frameLocator)$/.test(method))) {
    const value = stringIn(written);
    const texts = (method === 'dragAndDrop' ? [first, second] : [first]).flatMap((node) => trace(node, value) ?? []);
    const text = texts.find(({ kind }) => kind !== 'opaque') ?? texts[0];
    if (text) traced.selector = { text, length };
  }
  const options = method === 'filter' ? first : second;
  for (const [index, { query, token }] of parts.entries()) {
    if (query) {
      const option = OPTION_OF[query.by];
      const argument = argumentOf(query);
      const text = argument && trace(option ? propertyOf(options, option) : first, argument.value);
      traced.inputs.set(index, { text, role: query.by === 'role' ? trace(first, query.role) : undefined });
      continue;
    }
    if (token?.type !== 'nested') continue;
    const chain = link.inner?.find((links) => sameParts(partsOf(links.at(-1)?.selector ?? ''), toParts(token.inner)));
    if (!chain) continue;
    const option = OPTION_OF[token.how];
    const node = option ? propertyOf(options, option) : sidesOf(call.node).inner;
    explained.add(node);
    traced.inputs.set(index, { inner: traceChain(chain, tracing, node && { source: call.source, node }) });
  }
  const variables = call.node.arguments
    .flatMap((argument) =>
      descendants(unwrap(argument), (node) => explained.has(node)).filter(() => !explained.has(unwrap(argument))),
    )
    .filter((node) => !explained.has(node) && (node.type === 'Identifier' || node.type === 'ThisExpression'))
    .filter((node) => {
      const parent = call.source.parentOf(node);
      return parent?.type !== 'ObjectProperty' || parent.key !== node;
    });
  return { ...traced, call, hasOtherVariables: isFactory(method) && variables.length > 0 };
}

/** The locator that a call goes on from, and the one that it may be given to look for. */
export function sidesOf({ callee, arguments: [argument] }: MethodCall): { outer: Node; inner: Node | undefined } {
  return argument && startsAtArgument(nameOf(callee))
    ? { outer: argument, inner: unwrap(callee.object) }
    : { outer: callee.object, inner: argument && unwrap(argument) };
}

export function isMethodCall(node: Node | undefined): node is MethodCall {
  return node?.type === 'CallExpression' && node.callee.type === 'MemberExpression' && !node.callee.computed;
}

/** Every string that went into a link, those of inner locators included. */
export function stringsOf({ selector, inputs }: TracedLink): Text[] {
  const own = [...inputs.values()].flatMap(({ role, text, inner = [] }) => [
    role,
    text,
    ...inner.flatMap(({ links }) => links.flatMap(stringsOf)),
  ]);
  return [selector?.text, ...own].filter((text) => text !== undefined);
}
