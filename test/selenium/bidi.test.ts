import { once } from 'node:events';
import { createRequire } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { openTraffic } from '../../src/selenium/driver/open-traffic.js';
import { requestType } from '../../src/webdriver/driver/request-type.js';

const ws = () => createRequire(createRequire(import.meta.url).resolve('selenium-webdriver'))('ws');

// Up to 4.43, Selenium does not listen for the errors of its socket.
vi.mock('selenium-webdriver/bidi/index.js', () => ({
  default: class {
    constructor(address) {
      this.socket = new (ws())(address);
    }
  },
}));

afterEach(() => vi.restoreAllMocks());

/** Opens a session with a browser that agrees to every command, or with a server that turns its socket down. */
async function open({ isRefused = false } = {}) {
  const server = new (ws().Server)({ host: '127.0.0.1', port: 0, verifyClient: () => !isRefused });
  server.on('connection', (socket) =>
    socket.on('message', (data) => socket.send(JSON.stringify({ id: JSON.parse(data).id, result: {} }))),
  );
  await once(server, 'listening');
  const webSocketUrl = `ws://127.0.0.1:${server.address().port}/session/1`;
  const traffic = await openTraffic(
    {
      getCapabilities: async () =>
        new Map(Object.entries({ webSocketUrl, unhandledPromptBehavior: 'dismiss and notify' })),
      getWindowHandle: async () => 'window',
    },
    () => {},
  );
  server.close();
  const [socket] = server.clients;
  return { traffic, socket, emit: (method, params) => socket.send(JSON.stringify({ method, params })) };
}

test('a socket that cannot be opened is no error', async () => {
  expect((await open({ isRefused: true })).traffic.isClosed).toBe(true);
});

test('a socket that breaks is no longer relied on', async () => {
  const { traffic, socket } = await open();
  expect(traffic.isClosed).toBe(false);
  socket.terminate();
  await expect.poll(() => traffic.isClosed, { timeout: 20_000 }).toBe(true);
});

test('catching up waits for the events that are on their way', async () => {
  const { traffic, emit } = await open();
  emit('log.entryAdded', { source: { context: 'window' }, type: 'javascript', level: 'error', text: 'No berths' });
  await traffic.catchUp();
  expect(traffic.errors.uncaught).toEqual(['No berths']);
  traffic.close();
});

/** Sends events such as `page start` or `api answer`. The page loads well, and its request to the API gets `status`. */
function emitLoad(emit, order, status) {
  const methods = { start: 'beforeRequestSent', answer: 'responseStarted', end: 'responseCompleted' };
  for (const [name, event] of order.split(', ').map((entry) => entry.split(' '))) {
    const isPage = name === 'page';
    emit(`network.${methods[event]}`, {
      ...{ context: 'window', redirectCount: 0, navigation: isPage ? 'first' : null },
      request: { request: name, method: 'GET', url: `http://127.0.0.1/${name}` },
      ...(event === 'start'
        ? { initiator: { type: isPage ? 'other' : 'script' } }
        : { response: { status: isPage ? 200 : status } }),
    });
  }
}

test.for([
  ['page start, page answer, api start, api answer, api end, page end', 500],
  ['page answer, page start, api start, api answer, api end, page end', 500],
  ['page start, page answer, api answer, page end, api start, api end', 404],
  ['page answer, page start, api answer, api start, api end, page end', 404],
])('a failed request is kept in each order that Chromium tells it: %s', async ([order, status]) => {
  const { traffic, emit } = await open();
  emitLoad(emit, order, status);
  await traffic.catchUp();
  expect(traffic.activity()).toMatchObject({ pending: [], failed: [{ line: 'GET /api', status, essential: true }] });
  traffic.close();
});

test('an alert that BiDi dismisses by default is pointed out, with the cure', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { traffic, emit } = await open();
  emit('browsingContext.userPromptOpened', { context: 'window', handler: 'dismiss' });
  await expect
    .poll(() => warn.mock.calls.join(), { timeout: 20_000 })
    .toContain("add setAlertBehavior('ignore') beside enableBidi()");
  traffic.close();
});

test.for([
  ['an XMLHttpRequest', 'script', '*/*', 'xhr'],
  ['an EventSource', 'script', 'text/event-stream', ''],
  ['an icon', 'other', 'image/*', ''],
])('%s, to which Chromium gives no type, is told by its other signs', ([, initiator, accept, type]) => {
  const request = { destination: '', initiatorType: null, headers: [{ name: 'Accept', value: { value: accept } }] };
  expect(requestType({ initiator: { type: initiator }, request })).toBe(type);
});
