import { argumentOf, formatQuery, parseQuery, type Query, type TextArgument } from '../../selector/query.js';
import { type Part, splitSelector } from '../../selector/split-selector.js';
import { endOf, propertyOf, startOf, unwrap } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import type { Inputs, TracedLink } from '../trace/trace-link.js';
import type { Text } from '../trace/trace-text.js';
import { COST } from './costs.js';
import type { Guard } from './guard.js';
import { combine, costing, NOTHING, type Option } from './option.js';
import { rewriteChain } from './rewrite-chain.js';
import { rewriteText } from './rewrite-text.js';
import { isPlain, narrows, sameParts, toPlain } from './to-calls.js';

/** The call stays, and its arguments change. `edits` are those to the call itself. */
export interface Fit {
  options: Option[];
  edits: Edit[];
}

/** The ways to make a call give `parts` by changing only its arguments. */
export function fitArguments(link: TracedLink, parts: Part[], guard: Guard): Fit {
  const written = link.selector?.length ?? 0;
  const length = parts.length - (link.parts.length - written);
  const fit: Fit = { options: [NOTHING], edits: [] };
  if (link.selector ? length < 1 : length !== 0) return { options: [], edits: [] };
  if (link.selector)
    fit.options = fitString(link.selector.text, link.parts.slice(0, written), parts.slice(0, length), guard);
  for (let index = written; index < link.parts.length && fit.options.length > 0; index++) {
    const [old, fresh] = [link.parts[index] as Part, parts[index - written + length] as Part];
    const { options, edits } = fitPart(link, link.inputs.get(index) ?? {}, old, fresh, guard);
    fit.options = combine(fit.options, options);
    fit.edits.push(...edits);
  }
  return fit;
}

function fitString(text: Text, old: Part[], parts: Part[], guard: Guard): Option[] {
  if (sameParts(old, parts)) return rewriteText(text, text.value, guard);
  const sources = parts.map(toPlain);
  if (sources.includes(undefined) || narrows(parts[0] as Part) !== narrows(old[0] as Part)) return [];
  const converted = parts.filter((part) => !isPlain(part)).length;
  // Another link reads better as another call than as `>>` in the string.
  const cost = converted * COST.engineString + Math.max(parts.length - old.length, 0) * COST.replaceCall;
  return costing(cost, rewriteText(text, sources.join(' >> '), guard));
}

function fitPart(link: TracedLink, { role, text, inner }: Inputs, old: Part, fresh: Part, guard: Guard): Fit {
  const misfit: Fit = { options: [], edits: [] };
  if (old.engine !== fresh.engine) return misfit;
  if (inner) return { options: rewriteChain(inner, splitSelector(JSON.parse(fresh.body) as string), guard), edits: [] };
  const [before, after] = [parseQuery(old), parseQuery(fresh)];
  if (!before || !after) return old.source === fresh.source ? { options: [NOTHING], edits: [] } : misfit;
  const [was, is] = [argumentOf(before), argumentOf(after)];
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
  return formatQuery(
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
