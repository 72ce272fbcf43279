import type { SentRequest } from '../driver/outline.js';
import { unlessThrown } from '../portable/errors.js';
import { pathOf } from './paths.js';

const MOST_FIELDS = 40;
const FIELD_DEPTH = 3; // Such as `variables.input.name`.
const NAME = /^[a-z_$][\w$.[\]-]{0,39}$/i;
/** In a query, these say what a request does, as its path does elsewhere. */
const OPERATION_PARAMETERS = ['operationName', 'operation', 'op', 'action', 'method', 'cmd'];
const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS', ''];

/** One thing that a request asks of the server. A batch has several. */
export interface Call {
  /** Such as `PUT /api/orders/*` or `POST /graphql (AddTag)`. */
  line: string;
  isWrite: boolean;
  /** The names of the fields that have something in them, if the body could be seen. */
  fields: string[] | undefined;
}

export function readRequest({ method, url, body }: SentRequest): Call[] {
  const { searchParams: query } = new URL(url);
  const path = pathOf(url);
  const isWrite = !SAFE_METHODS.includes(method);
  const lineOf = (operation: unknown, at = path): string =>
    `${method || 'to'} ${at}${typeof operation === 'string' && /^[a-z][\w.:-]{0,59}$/i.test(operation) ? ` (${operation})` : ''}`;
  const sent = body && parse(body);
  const messages = [sent].flat().filter(isObject);
  if (messages.length > 0 && messages.every(isGraphql)) {
    return messages.map((message) => {
      const { isMutation, name } = operationOf(message);
      return { line: lineOf(name), isWrite: isMutation, fields: namesIn(message.variables) };
    });
  }
  if (messages.length > 0 && messages.every((message) => 'jsonrpc' in message))
    return messages.map((message) => ({ line: lineOf(message.method), isWrite, fields: namesIn(message.params) }));
  const operation = OPERATION_PARAMETERS.map((name) => query.get(name)).find(Boolean);
  const fields = body && namesIn(sent);
  // With its body unseen, a request for GraphQL may as well be a read.
  if (!body && /graphql$/i.test(path)) return [{ line: lineOf(operation), isWrite: false, fields }];
  // tRPC names the procedures of a batch in the last segment.
  const folder = path.replace(/[^/]*$/, '');
  const names = query.has('batch') ? path.slice(folder.length).split(/,|%2C/i) : [path.slice(folder.length)];
  return names.map((name) => ({ line: lineOf(operation, folder + name), isWrite, fields }));
}

type Message = Record<string, unknown>;

const isObject = (value: unknown): value is Message => typeof value === 'object' && value !== null;

function parse({ text, contentType }: NonNullable<SentRequest['body']>): unknown {
  if (contentType.includes('x-www-form-urlencoded')) return Object.fromEntries(new URLSearchParams(text));
  if (contentType.startsWith('multipart/')) {
    const parts = text.matchAll(/form-data; name="([^"]*)".*?\r\n\r\n(.*?)\r\n--/gs);
    return Object.fromEntries(Array.from(parts, ([, name, value]) => [name, value]));
  }
  return unlessThrown(() => JSON.parse(text) as unknown);
}

const OPERATION = /(?:^|})\s*(?:(query|mutation|subscription)\s*(\w*)[^{]*)?{\s*(?:\.{3}\s*)?(\w+)/g;

/** A persisted query has only its name. */
const isGraphql = ({ query, operationName }: Message): boolean =>
  typeof operationName === 'string' || (typeof query === 'string' && query.match(OPERATION) !== null);

function operationOf({ query, operationName }: Message): { isMutation: boolean; name: unknown } {
  const operations = [
    ...String(query ?? '')
      .replace(/#.*/g, '')
      .matchAll(OPERATION),
  ];
  const [, type, name, firstField] = operations.find(([, , named]) => named === operationName) ?? operations[0] ?? [];
  const isMutation = query ? type === 'mutation' : /mutation$/i.test(String(operationName));
  return { isMutation, name: operationName ?? (name || firstField) };
}

/** The keys of a map may be values, such as ids, so only what could be a name is taken. */
function namesIn(data: unknown): string[] {
  const walk = (value: unknown, depth: number): string[] => {
    if (Array.isArray(value)) return walk(value[0], depth);
    if (!isObject(value) || depth === 0) return [];
    return Object.entries(value).flatMap(([name, inner]) => {
      if (isObject(inner) && !Array.isArray(inner) && depth > 1) return walk(inner, depth - 1);
      const isEmpty =
        inner === null || inner === '' || inner === 'undefined' || (Array.isArray(inner) && !inner.length);
      return isEmpty || !NAME.test(name) || /\d{3}/.test(name) ? [] : [name, ...walk(inner, depth - 1)];
    });
  };
  return [...new Set(walk(data, FIELD_DEPTH))].slice(0, MOST_FIELDS);
}
