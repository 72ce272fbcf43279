import { isFactory } from '../../selector/factories.js';
import type { Part } from '../../selector/split-selector.js';
import { endOf, propertyOf, startOf } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import type { At } from '../source/source-file.js';
import { type MethodCall, type TracedLink, textsOf } from '../trace/trace-link.js';
import { allTexts } from '../trace/trace-text.js';
import { carryOver } from './carry-over.js';
import { COST } from './costs.js';
import { fitArguments } from './fit-arguments.js';
import type { Guard } from './guard.js';
import { cheapest, combine, keep, NOTHING, type Option } from './option.js';
import { sameParts, toCalls } from './to-calls.js';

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
  const options: Option[] = sameParts(link.parts, parts) ? [] : replaceCall(link, call, parts, place, guard);
  const makesLocator = isFactory(link.method);
  for (let from = 0; from <= (makesLocator && place.isFirst ? parts.length : 0); from++) {
    for (let to = makesLocator ? from : parts.length; to <= parts.length; to++) {
      const fit = fitArguments(link, parts.slice(from, to), guard);
      if (fit.options.length === 0) continue;
      const around = addCalls(call, parts.slice(0, from), parts.slice(to), place.page);
      const cost = (parts.length - (to - from)) * COST.addOrDropCall + fit.edits.length * COST.text;
      if (around) options.push(...combine(fit.options, guard.editCall(call, call, [...fit.edits, ...around], cost)));
    }
  }
  return cheapest(options);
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
  const carried = carryOver(call, textsOf(link), parts, page);
  if (!carried) return [];
  const { calls, kept, bypassed } = carried;
  const loosens =
    carried.isLoose &&
    !link.parts.some((part) => /"i(\]|$)|:has-text|:text\(|contains\(|^text=[^"']/.test(part.source));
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
