import { expect, test } from 'vitest';
import { activityAt } from '../../src/cli/learn/activity-at.js';
import { asWritten } from '../../src/cli/learn/as-written.js';
import { expandSnapshot } from '../../src/cli/learn/expand-snapshot.js';
import { inputAfter } from '../../src/cli/learn/input-after.js';
import { mainOf, readTrace } from '../../src/cli/learn/read-trace.js';
import { toSteps } from '../../src/cli/learn/to-steps.js';
import { after, before, filesOf, lines, snapshot, start } from './samples.js';

const read = (...events) => readTrace(filesOf({ '0-trace.trace': lines(start({ title: 'a' }), ...events) }));

async function expandLast(...snapshots) {
  const moment = (await read(before('1', 'click'), ...snapshots)).calls[0].moments.at(-1);
  return expandSnapshot(moment, mainOf(moment));
}

test.for([
  ['click', {}, 'act', false, ['action']],
  ['expect', { expression: 'to.have.text' }, 'read', false, ['after']],
  ['expect', { expression: 'to.have.count', expectedNumber: 2 }, 'read', true, ['after']],
  ['expect', { expression: 'to.have.count', expectedNumber: 0 }, 'absence', true, ['before']],
  ['expect', { expression: 'to.be.visible', isNot: true }, 'absence', false, ['before']],
  ['waitForSelector', { state: 'detached' }, 'absence', false, ['before']],
  ['queryCount', {}, 'absence', true, ['before']],
])('%s with %j is a step of mode %s', async ([method, params, mode, list, phases]) => {
  const snapshots = ['before', 'action', 'after'].map((phase) => snapshot('1', phase));
  const { calls } = await read(before('1', method, { selector: 'li', ...params }), ...snapshots);
  const [step] = toSteps(calls[0]);
  expect([step.mode, step.list, step.moments.map(({ phase }) => phase)]).toEqual([mode, list, phases]);
});

test('format 8 names its phases otherwise, and has no error for an assertion that failed', async () => {
  const { calls } = await read(
    before('1', 'expect', { isNot: false }),
    snapshot('1', undefined, ['HTML'], { snapshotName: 'input@1' }),
    after('1', { result: { matches: false } }),
    before('2', 'expect', { isNot: true }),
    after('2', { result: { matches: false } }),
    before('3', 'click'),
    after('3', { error: { message: 'Timeout' } }),
  );
  expect(calls.map(({ passedAt }) => passedAt)).toEqual([undefined, 2, undefined]);
  expect(calls[0].moments).toMatchObject([{ phase: 'action' }]);
});

test('a trace without snapshots says so', async () => {
  await expect(read(before('1', 'click'))).rejects.toThrow(/no DOM snapshots/);
});

test('a snapshot takes nodes from earlier ones, and from itself', async () => {
  const sheet = ['template', { __playwright_style_sheet_: 'p{}' }];
  const host = (inside) => ['X-A', {}, ['template', { __playwright_shadow_root_: 'open' }, inside]];
  const { document } = await expandLast(
    snapshot('1', 'before', ['HTML', {}, ['P', {}, 'one'], 'two']),
    snapshot('1', 'after', ['HTML', {}, [[1, 1]], host(sheet), host([[0, 0]])]),
  );
  const adopting = { name: 'X-A', children: [], shadow: { children: [], sheets: ['p{}'] } };
  expect(document.root.children).toMatchObject([{ name: 'P', children: ['one'] }, adopting, adopting]);
});

test('nothing that could run or lead elsewhere is left in a snapshot', async () => {
  const { document } = await expandLast(
    snapshot('1', 'before', [
      'HTML',
      { onClick: 'run()' },
      ['SCRIPT', {}, 'run()'],
      ['script', {}, 'run()'],
      ['META', { 'http-equiv': 'refresh' }],
      ['LINK', { rel: 'preconnect' }],
      ['IFRAME', { SRC: 'javascript:run()', srcdoc: '<script>run()</script>' }],
      ['IFRAME', { src: '/snapshot/main' }],
    ]),
  );
  const attrs = [document.root, ...document.root.children].map((element) => element.attrs);
  expect(attrs).toEqual([[['onClick', '']], [], [['rel', '']], [], []]);
  expect(JSON.stringify(document)).not.toMatch(/run\(|content/);
});

test('a snapshot that holds itself, points nowhere or doubles without end is refused', async () => {
  await expect(expandLast(snapshot('1', 'before', ['HTML', {}, [[0, 0]]]))).rejects.toThrow(/damaged/);
  await expect(expandLast(snapshot('1', 'before', ['HTML', {}, [[4, 0]]]))).rejects.toThrow(/damaged/);
  const doubling = Array.from({ length: 40 }, () => snapshot('1', 'action', ['P', {}, [[1, 0]], [[1, 0]]]));
  await expect(expandLast(snapshot('1', 'before'), ...doubling)).rejects.toThrow(/more than 500000 nodes/);
});

const request = (path, type, at, time, status, { receive = 0, ...response } = {}) => ({
  type: 'resource-snapshot',
  snapshot: {
    pageref: 'page',
    time,
    timings: { receive },
    request: { method: 'GET', url: `http://shop.test${path}`, headers: [] },
    response: { status, bodySize: 2, content: { mimeType: '' }, ...response },
    _frameref: 'main',
    _monotonicTime: at,
    _resourceType: type,
  },
});

const NO_END = { receive: -1, bodySize: -1 };

// Each is sent at 10 ms, and the snapshot is taken at 100 ms.
test.for([
  ['one that has ended', 20, 200, { receive: 5 }, [], []],
  ['one that has ended, with no timing from the browser', 0, 200, { receive: -1 }, [], []],
  ['one that is never answered', -1, -1, NO_END, [false], []],
  ['one that is answered later', 500, 404, { receive: 5 }, [false], []],
  ['one whose body is still coming', 500, 200, { receive: 480 }, [true], []],
  ['an error whose body is still coming', 500, 404, { receive: 480 }, [true], ['HTTP 404']],
  ['a stream that stays open', 20, 200, NO_END, [true], []],
  ['an answer that was called off', 20, 204, { ...NO_END, _failureText: 'net::ERR_ABORTED' }, [], []],
  ['one that has failed', 20, -1, { ...NO_END, _failureText: 'net::ERR_FAILED' }, [], ['net::ERR_FAILED']],
  ['one that fails later', 500, -1, { ...NO_END, _failureText: 'net::ERR_FAILED' }, [false], []],
])('a traced request is what a live run would see: %s', async ([, time, status, rest, answered, failures]) => {
  const main = snapshot('1', 'before');
  const trace = await read(before('1', 'click'), main, request('/news', 'fetch', 10, time, status, rest));
  const { pending, failed } = activityAt(trace, main.snapshot, 5).activity;
  expect(pending.map(({ isAnswered }) => isAnswered === true)).toEqual(answered);
  expect(failed.map(({ failure }) => failure)).toEqual(failures);
});

test("a page's status and noise are those of its document at that time", async () => {
  const main = snapshot('1', 'before');
  const trace = await read(
    before('1', 'click'),
    main,
    request('/earlier', 'fetch', 1, 1, 500),
    request('/basket', 'document', 10, 1, 302),
    request('/cart', 'document', 20, 1, 503),
    request('/broken', 'fetch', 30, 1, 404),
    request('/logo', 'image', 30, 1, 404),
    request('/slow', 'xhr', 40, 500, 200),
    request('/next', 'document', 200, 1, 200),
  );
  expect(activityAt(trace, main.snapshot, 5).activity).toMatchObject({
    page: '/cart',
    status: 503,
    redirectedFrom: '/basket',
    pending: [{ line: 'GET /slow' }],
    failed: [{ line: 'GET /broken' }],
  });
});

test('a filled field keeps the focus until the test acts again', () => {
  const call = (method, phase) => ({ method, params: { selector: '#city' }, points: [], moments: [{ phase }] });
  const filled = inputAfter(call('fill', 'action'), { points: [] });
  expect(inputAfter(call('expect', 'after'), filled).focused).toBe('#city');
  expect(inputAfter(call('click', 'action'), filled).focused).toBeUndefined();
});

test.for([
  ['.a >> visible=true >> nth=0', '.a >> nth=0'],
  ['form >> visible=true >> input >> visible=true', 'form >> visible=true >> input'],
  ['li >> internal:has="b >> visible=true >> nth=1" >> visible=true', 'li >> internal:has="b >> nth=1"'],
  ['li:has(> b) >> visible=false', 'li:has(> b) >> visible=false'],
])('under locateOnlyVisible, %s was written as %s', ([sent, written]) => {
  expect(asWritten(sent)).toBe(written);
});
