import { expect, test } from 'vitest';
import { readRequest } from '../../src/effects/read-request.js';

const json = (data) => ({ text: JSON.stringify(data), contentType: 'application/json' });
const part = (name, value) => `--x\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
const TWO = 'query List { orders { id } }\nmutation Add($tag: String) { addTag(tag: $tag) { id } }';

test.for([
  [
    'REST',
    'PATCH /api/orders/41?x=1',
    json({ order: { note: 'a', coupon: '' }, lines: [{ sku: 1 }] }),
    ['write PATCH /api/orders/* note,lines,sku'],
  ],
  ['a read', 'GET /api/v2/parcels/JD0146', { text: '', contentType: '' }, ['read GET /api/v2/parcels/* ']],
  [
    'a form',
    'POST /sign-up',
    { text: 'email=a%40b.c&phone=', contentType: 'application/x-www-form-urlencoded' },
    ['write POST /sign-up email'],
  ],
  [
    'a form in parts',
    'POST /upload',
    { text: `${part('title', 'a')}${part('note', '')}--x--`, contentType: 'multipart/form-data; boundary=x' },
    ['write POST /upload title'],
  ],
  ['a bare value', 'PUT /plan', { text: 'hunter', contentType: 'text/plain' }, ['write PUT /plan ']],
  ['a GraphQL query', 'POST /graphql', json({ query: '{ orders { id } }' }), ['read POST /graphql (orders) ']],
  ['a query of fragments', 'POST /gql', json({ query: 'query Page {\n  ...Rows\n}' }), ['read POST /gql (Page) ']],
  [
    'the named one of two operations',
    'POST /gql',
    json({ query: TWO, operationName: 'Add', variables: { tag: 'a' } }),
    ['write POST /gql (Add) tag'],
  ],
  [
    'a batch',
    'POST /gql',
    json([{ query: 'query A { a }' }, { query: 'mutation B { b }' }]),
    ['read POST /gql (A) ', 'write POST /gql (B) '],
  ],
  ['a persisted mutation', 'POST /gql', json({ operationName: 'PayMutation' }), ['write POST /gql (PayMutation) ']],
  ['GraphQL with its body unseen', 'POST /graphql', undefined, ['read POST /graphql undefined']],
  ['a search whose field is named query', 'POST /search', json({ query: 'teapots' }), ['write POST /search query']],
  [
    'JSON-RPC',
    'POST /rpc',
    json({ jsonrpc: '2.0', method: 'cart.add', params: { sku: 1 } }),
    ['write POST /rpc (cart.add) sku'],
  ],
  [
    'a batch of tRPC',
    'GET /trpc/cart.get,user.me?batch=1',
    undefined,
    ['read GET /trpc/cart.get undefined', 'read GET /trpc/user.me undefined'],
  ],
  [
    'an operation in the query',
    'POST /ajax?action=save_post&id=4',
    undefined,
    ['write POST /ajax (save_post) undefined'],
  ],
])('%s', ([, line, body, expected]) => {
  const [method, path] = line.split(' ');
  const calls = readRequest({ method, url: `http://app${path}`, type: 'fetch', body });
  expect(calls.map((call) => `${call.isWrite ? 'write' : 'read'} ${call.line} ${call.fields}`)).toEqual(expected);
});
