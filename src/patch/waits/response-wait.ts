import type { TimedRequest } from '../../events/step-times.js';
import { type Quote, toLiteral } from '../../selector/literal.js';
import { descendants, endOf, isFunction, startOf } from '../../syntax/nodes.js';
import { beside, statementOf } from '../beside.js';
import type { Edit } from '../fix-plan.js';
import type { At } from '../source/source-file.js';
import { pageCodeAt } from './page-code.js';

/** In a request's line, these stand for an id or a typed value. */
const VARYING = /[^/]*[*…][^/]*/g;

/** Begins a wait for a response before the call that sends its request, and awaits it afterwards. */
export function waitForResponse(
  sender: At,
  request: TimedRequest,
  all: TimedRequest[],
  name: string,
): Edit[] | undefined {
  const page = pageCodeAt(sender);
  const matcher = matcherFor(request, all, sender.source.quote);
  const begun =
    page && isAlwaysMade(sender) && beside(sender, 'before', `const ${name} = ${page}.waitForResponse(${matcher})`);
  const awaited = beside(sender, 'after', `await ${name}`);
  return begun && awaited ? [begun, awaited] : undefined;
}

/** Moves the start of a wait that the test has before the call that sends its request. */
export function beginEarlier(wait: At, sender: At, name: string): Edit[] | undefined {
  const { source, node } = wait;
  const first = statementOf(sender);
  const second = statementOf(wait);
  if (!first || !second || first === second || source.parentOf(first) !== sender.source.parentOf(second))
    return undefined;
  const begun = beside(sender, 'before', `const ${name} = ${source.codeOf(node)}`);
  return begun && [begun, source.edit(startOf(node), endOf(node), name)];
}

/** Such as `ordersResponse`. It is not yet in the function around the call, nor among those that are `taken`. */
export function nameFor({ line }: TimedRequest, { source, node }: At, taken: string[]): string {
  const [, path = '', operation] = line.split(' ');
  const [words = ['']] = [operation ?? '', ...path.split('/').reverse()].flatMap((part) => {
    const found = part.match(/[a-z]+/gi);
    return found ? [found] : [];
  });
  const joined = [...words, 'response'].map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const base = joined.charAt(0).toLowerCase() + joined.slice(1);
  const around = source.ancestorsOf(node).find(isFunction) ?? source.root;
  const used = new Set([
    ...taken,
    ...descendants(around).flatMap((part) => (part.type === 'Identifier' ? part.name : [])),
  ]);
  let name = base;
  for (let number = 2; used.has(name); number++) name = `${base}${number}`;
  return name;
}

/** A wait beside a call that a condition may leave out would then wait in vain. */
function isAlwaysMade(call: At): boolean {
  const statement = statementOf(call);
  const ancestors = call.source.ancestorsOf(call.node);
  const between = ancestors.slice(0, ancestors.indexOf(statement ?? call.node) + 1);
  return between.every(({ type }) => !/^(If|For|While|DoWhile|Switch|Conditional|Logical|Optional)/.test(type));
}

/** A pattern where the path alone tells the request from the test's others, and else a function. */
function matcherFor({ line, ending }: TimedRequest, all: TimedRequest[], quote: Quote): string {
  const [method = '', whole = '', operation] = line.split(' ');
  // What stands before it is mostly where the app is deployed.
  const path = whole.slice(Math.max(0, whole.indexOf('/api/')));
  const literal = (text: string): string => toLiteral(text, quote);
  const isShared = all.some((other) => other.line !== line && other.line.split(' ')[1]?.endsWith(path));
  if (!operation && !isShared && !/[{}\\]/.test(path))
    return literal(`**${path.replace(VARYING, '*').replace(/\/$/, '')}${ending.replace('?', '?**')}`);
  const inUrl = (text: string): string => `response.url().includes(${literal(text)})`;
  const name = operation?.slice(1, -1);
  const conditions = [
    ...path.split(VARYING).flatMap((piece) => (piece.length > 1 ? inUrl(piece) : [])),
    !name
      ? `response.request().method() === ${literal(method)}`
      : method === 'GET'
        ? inUrl(name)
        : `(response.request().postData() ?? response.url()).includes(${literal(name)})`,
  ];
  return `(response) => ${conditions.join(' && ')}`;
}
