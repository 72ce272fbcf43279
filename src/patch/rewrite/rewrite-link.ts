import { argumentOf, type Query, type TextArgument } from '../../selector/locator.js';
import {
  asChain,
  isChain,
  isFactory,
  type Part,
  sameParts,
  startsAtArgument,
  toCalls,
  toParts,
  toPlain,
} from '../../selector/playwright/calls.js';
import { endOf, propertyOf, startOf, unwrap } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import type { At } from '../source/source-file.js';
import { type Inputs, type MethodCall, stringsOf, type TracedLink } from '../trace/trace-chain.js';
import { allTexts, type Text } from '../trace/trace-text.js';
import { carryOver } from './carry-over.js';
import type { Guard } from './guard.js';
import { COST, cheapest, combine, costing, keep, NOTHING, type Option } from './option.js';
import { rewriteChain } from './rewrite-chain.js';
import { rewriteText } from './rewrite-text.js';

export interface LinkPlace {
  /** The code for the page, if it is at hand there. */
  page: string | undefined;
  /** Whether calls may be put before this one. Elsewhere they go after the link before. */
  isFirst: boolean;
}

/** The methods of a page that a locator has too, with the same further arguments. */
const ON_LOCATOR =
  /^(click|dblclick|tap|hover|focus|fill|type|press|check|uncheck|setChecked|selectOption|setInputFiles|dispatchEvent|textContent|inner(Text|HTML)|inputValue|getAttribute|is[A-Z]\w+)$/;

/** The ways to make one call give `parts`: new arguments, more calls around it, or other calls in its place. */
export function rewriteLink(link: TracedLink, parts: Part[], place: LinkPlace, guard: Guard): Option[] {
  const { call } = link;
  if (!call) return sameParts(link.parts, parts) ? [NOTHING] : [];
  // What stands before such a call is not the chain so far, so nothing can be put there, or in its place.
  const isInverted = startsAtArgument(link.method);
  const options: Option[] =
    isInverted || sameParts(link.parts, parts) ? [] : replaceCall(link, call, parts, place, guard);
  const makesLocator = isFactory(link.method);
  for (let from = 0; from <= (makesLocator && place.isFirst && !isInverted ? parts.length : 0); from++) {
    for (let to = makesLocator ? from : parts.length; to <= parts.length; to++) {
      const fit = fitArguments(link, nestedLike(link, parts.slice(from, to)), guard);
      if (fit.options.length === 0) continue;
      const around = addCalls(call, parts.slice(0, from), parts.slice(to), place.page);
      const cost = (parts.length - (to - from)) * COST.addOrDropCall + fit.edits.length * COST.text;
      if (around) options.push(...combine(fit.options, guard.editCall(call, call, [...fit.edits, ...around], cost)));
    }
  }
  return cheapest(guard.items?.mark(link, parts, options) ?? options);
}

/** A heal lays out the locator that a call was given. It goes back in, so that it is edited where it is written. */
function nestedLike(link: TracedLink, parts: Part[]): Part[] {
  const length = parts.length - (link.parts.length - 1);
  const isLaidOut = isChain(link.parts[0]) && length > 0 && !(length === 1 && isChain(parts[0]));
  const chain = isLaidOut && asChain(parts.slice(0, length));
  return chain ? [chain, ...parts.slice(length)] : parts;
}

function addCalls(call: At<MethodCall>, before: Part[], after: Part[], page: string | undefined): Edit[] | undefined {
  const { source, node } = call;
  const [first, last] = [before, after].map((parts) => toCalls(parts, source.quote, page));
  if (!first || !last) return undefined;
  const dot = dotOf(call);
  const joint = `${source.breakBefore(dot)}.`;
  return [
    ...(first.length > 0 ? [source.edit(dot, dot + 1, `.${first.join(joint)}${joint}`)] : []),
    ...(last.length > 0 ? [source.edit(endOf(node) - 1, endOf(node), `)${joint}${last.join(joint)}`)] : []),
  ];
}

function replaceCall(
  link: TracedLink,
  call: At<MethodCall>,
  parts: Part[],
  { page }: LinkPlace,
  guard: Guard,
): Option[] {
  const { source, node } = call;
  const inner = [...link.inputs.values()].flatMap((inputs) => inputs.inner ?? []);
  // A stored inner locator may be a parameter, and nothing here would carry it over.
  if (link.hasOtherVariables || inner.some(({ links }) => links.length === 0) || inner.length > 1) return [];
  const carried = carryOver(call, stringsOf(link), parts, page);
  if (!carried) return [];
  const { calls, kept, bypassed } = carried;
  const loosens = carried.isLoose && !link.parts.some(({ isLoose }) => isLoose);
  const dot = dotOf(call);
  const code = `.${calls.join(`${source.breakBefore(dot)}.`)}`;
  let edit: Edit | undefined;
  if (!isFactory(link.method)) edit = calls.length > 0 ? toLocatorStep(link.method, call, code) : undefined;
  else if (calls.length > 0) edit = source.edit(dot, endOf(node), code);
  else {
    const receiverEnd = endOf(node.callee.object);
    edit = source.edit(source.text.slice(receiverEnd, dot).trim() ? dot : receiverEnd, endOf(node), '');
  }
  if (!edit) return [];
  const base = calls.length > 0 ? COST.replaceCall + (calls.length - 1) * COST.addOrDropCall : COST.addOrDropCall;
  const cost = base + bypassed * COST.bypassDefinition + (loosens ? COST.loosen : 0);
  return combine(guard.editCall(call, call, [edit], cost), [keep(kept.flatMap(allTexts))]);
}

/** Turns `page.fill('#a', text)` into `page.getByLabel('A').fill(text)`. */
function toLocatorStep(method: string, call: At<MethodCall>, code: string): Edit | undefined {
  const { source, node } = call;
  const [, next] = node.arguments;
  const isResultUnused =
    source.ancestorsOf(node).find(({ type }) => type !== 'AwaitExpression')?.type === 'ExpressionStatement';
  const name = method === 'waitForSelector' && isResultUnused ? 'waitFor' : ON_LOCATOR.exec(method)?.[0];
  if (!name || propertyOf(node.arguments.at(-1), 'strict')) return undefined;
  const end = next ? Number(next.extra?.parenStart ?? startOf(next)) : endOf(node) - 1;
  return source.edit(dotOf(call), end, `${code}.${name}(`);
}

function dotOf({ source, node }: At<MethodCall>): number {
  return source.text.lastIndexOf('.', startOf(node.callee.property));
}

/** The call stays, and its arguments change. `edits` are those to the call itself. */
export interface Fit {
  options: Option[];
  edits: Edit[];
}

/** The ways to make a call give `parts` by changing only its arguments. */
function fitArguments(link: TracedLink, parts: Part[], guard: Guard): Fit {
  const written = link.selector?.length ?? 0;
  const length = parts.length - (link.parts.length - written);
  const fit: Fit = { options: [NOTHING], edits: [] };
  if (link.selector ? length < 1 : length !== 0) return { options: [], edits: [] };
  if (link.selector)
    fit.options = fitString(link.selector.text, link.parts.slice(0, written), parts.slice(0, length), guard);
  for (let index = written; index < link.parts.length && fit.options.length > 0; index++) {
    const old = link.parts[index] as Part;
    const fresh = parts[index - written + length] as Part;
    const { options, edits } = fitPart(link, link.inputs.get(index) ?? {}, old, fresh, guard);
    fit.options = combine(fit.options, options);
    fit.edits.push(...edits);
  }
  return fit;
}

function fitString(text: Text, old: Part[], parts: Part[], guard: Guard): Option[] {
  if (sameParts(old, parts)) return rewriteText(text, text.value, guard);
  const plain = toPlain(parts);
  if (plain === undefined || parts[0]?.narrows !== old[0]?.narrows) return [];
  const converted = parts.filter(({ isPlain }) => !isPlain).length;
  // Another link reads better as another call than as a longer string.
  const cost = converted * COST.engineString + Math.max(parts.length - old.length, 0) * COST.replaceCall;
  return costing(cost, rewriteText(text, plain, guard));
}

function fitPart(link: TracedLink, { role, text, inner }: Inputs, old: Part, fresh: Part, guard: Guard): Fit {
  const misfit: Fit = { options: [], edits: [] };
  if (inner && old.token?.type === 'nested' && fresh.token?.type === 'nested' && old.token.how === fresh.token.how)
    return { options: rewriteChain(inner, toParts(fresh.token.inner), guard), edits: [] };
  const before = old.query;
  const after = fresh.query;
  if (!before || !after) return old.source === fresh.source ? { options: [NOTHING], edits: [] } : misfit;
  const was = argumentOf(before);
  const is = argumentOf(after);
  if (formOf(before) !== formOf(after)) return misfit;
  const edits =
    was?.match === is?.match
      ? []
      : was?.match === 'loose' && is?.match === 'exact'
        ? addExact(link, before)
        : undefined;
  if (!edits) return misfit;
  const change = (input: Text | undefined, from: string | undefined, to: string | undefined): Option[] => {
    if (input && to !== undefined) return rewriteText(input, to, guard);
    return from === to ? [NOTHING] : [];
  };
  const roleOf = (query: Query): string | undefined => (query.by === 'role' ? query.role : undefined);
  return { options: combine(change(role, roleOf(before), roleOf(after)), change(text, was?.value, is?.value)), edits };
}

/** The query without what its string arguments say. */
function formOf(query: Query): string {
  const blank: TextArgument = { value: '', match: 'exact' };
  return JSON.stringify(
    query.by === 'role' ? { ...query, role: '', name: query.name && blank } : { ...query, text: blank },
  );
}

function addExact({ call }: TracedLink, { by }: Query): Edit[] | undefined {
  const [first, second] = call?.node.arguments ?? [];
  if (!call || !first || by === 'has-text' || by === 'has-not-text') return undefined;
  const { source } = call;
  if (!second)
    return first.extra?.parenthesized ? undefined : [source.edit(endOf(first), endOf(first), ', { exact: true }')];
  const options = unwrap(second);
  const last = options.type === 'ObjectExpression' ? options.properties.at(-1) : undefined;
  const exact = propertyOf(options, 'exact');
  if (exact) return exact.type === 'BooleanLiteral' ? [source.edit(startOf(exact), endOf(exact), 'true')] : undefined;
  return last && [source.edit(endOf(last), endOf(last), `,${source.breakBefore(startOf(last)) || ' '}exact: true`)];
}
