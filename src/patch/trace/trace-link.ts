import type { CallExpression, MemberExpression, Node } from '@babel/types';
import type { Link, SourceLocation } from '../../events/link.js';
import { isFactory } from '../../selector/factories.js';
import { argumentOf, parseQuery } from '../../selector/query.js';
import type { Part } from '../../selector/split-selector.js';
import { descendants, nameOf, propertyOf, unwrap } from '../../syntax/nodes.js';
import type { At, SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { bindText } from './bind-text.js';
import type { RevealedValues } from './revealed-values.js';
import { type Segment, traceChain } from './trace-chain.js';
import { type Text, traceText } from './trace-text.js';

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

const OPTION_OF: Record<string, string> = { role: 'name', 'has-text': 'hasText', 'has-not-text': 'hasNotText' };

/** `written` is what the link added to the selector, with the spacing that the source gave it. */
export function traceLink(link: Link, parts: Part[], written: string, tracing: Tracing): TracedLink {
  const { method, stack } = link;
  const { sources, typed, sites } = tracing;
  const reach = (): SourceFile[] => sources.reachable(sites);
  const traced: TracedLink = { method, parts, reach, inputs: new Map(), hasOtherVariables: false };
  const call = sources.callAt(stack[0], (node) => isMethodCall(node) && nameOf(node.callee) === method) as
    | At<MethodCall>
    | undefined;
  if (!call) return traced;
  const [first, second] = call.node.arguments.map(unwrap);
  const explained = new Set<Node | undefined>();
  const trace = (node: Node | undefined, value: string): Text | undefined => {
    if (!node) return undefined;
    explained.add(node);
    const text = traceText(valueAt({ source: call.source, node }, sources, stack.slice(1), sites));
    typed.learn(text.value, value);
    return bindText(text, typed.reveal(value));
  };

  const internal = parts.findIndex(({ engine }) => engine.startsWith('internal:'));
  const length = internal < 0 ? parts.length : internal;
  if (length > 0 && (!isFactory(method) || /^(locator|frameLocator)$/.test(method))) {
    const value = written.split(' >> internal:')[0] ?? '';
    const texts = (method === 'dragAndDrop' ? [first, second] : [first]).flatMap((node) => trace(node, value) ?? []);
    const text = texts.find(({ kind }) => kind !== 'opaque') ?? texts[0];
    if (text) traced.selector = { text, length };
  }
  const options = method === 'filter' ? first : second;
  for (const [index, part] of parts.entries()) {
    const query = parseQuery(part);
    if (query) {
      const option = OPTION_OF[query.by];
      const argument = argumentOf(query);
      const text = argument && trace(option ? propertyOf(options, option) : first, argument.value);
      traced.inputs.set(index, { text, role: query.by === 'role' ? trace(first, query.role) : undefined });
      continue;
    }
    const chain = link.inner?.find((links) => JSON.stringify(links.at(-1)?.selector) === part.body);
    if (!chain) continue;
    const option = { 'internal:has': 'has', 'internal:has-not': 'hasNot' }[part.engine];
    const node = option ? propertyOf(options, option) : first;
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

export function isMethodCall(node: Node | undefined): node is MethodCall {
  return node?.type === 'CallExpression' && node.callee.type === 'MemberExpression' && !node.callee.computed;
}

/** Every string that went into a link, those of inner locators included. */
export function textsOf({ selector, inputs }: TracedLink): Text[] {
  const own = [...inputs.values()].flatMap(({ role, text, inner = [] }) => [
    role,
    text,
    ...inner.flatMap(({ links }) => links.flatMap(textsOf)),
  ]);
  return [selector?.text, ...own].filter((text) => text !== undefined);
}
