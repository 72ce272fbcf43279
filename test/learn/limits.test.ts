import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { expandSnapshot } from '../../src/cli/learn/expand-snapshot.js';
import { mainOf, readTrace } from '../../src/cli/learn/read-trace.js';
import { splitLines } from '../../src/cli/learn/split-lines.js';
import { after, before, lines, snapshot, start } from './samples.js';

vi.mock('../../src/cli/learn/thresholds.js', async (original) => ({
  ...(await original()),
  LONGEST_LINE: 100_000,
  KEPT: { events: 100, bytes: 200_000 },
}));

/** A trace whose log goes on with these texts. It can only be streamed. */
const traceWith = (texts) => ({
  names: ['0.trace'],
  *stream() {
    yield Buffer.from(`${lines(start({ title: 'a' }), before('1', 'click'), after('1'))}\n`);
    for (const text of texts) yield Buffer.from(text);
  },
});

function* endless(text) {
  for (;;) yield text();
}

const page = (...children) => `${lines(snapshot('1', 'after', ['HTML', {}, ...children]))}\n`;

test('lines are the same wherever the chunks end', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ' ', '\n', '\r\n'), maxLength: 40 });
  const property = fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (log, size) => {
    const bytes = Buffer.from(log);
    const chunks = Array.from({ length: bytes.length }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
    const found = [];
    for await (const { line, number } of splitLines('log', chunks)) found.push([number, line.toString()]);
    expect(found).toEqual(log.split('\n').flatMap((line, at) => (line.trim() ? [[at + 1, line.trimStart()]] : [])));
  });
  await fc.assert(property, { seed: 1 });
});

test.for([
  ['line 4 of 0.trace is longer than the limit of 0.1 MB', () => 'x'.repeat(1000)],
  ['it has more than the limit of 100 events', () => `${lines(after('1'))}\n`],
  ['its events and compressed snapshots pass the limit of 0.2 MB', () => page(randomBytes(9000).toString('hex'))],
])('an endless log is refused: %s', async ([reason, text]) => {
  await expect(readTrace(traceWith(endless(text)))).rejects.toThrow(reason);
});

test('a log may be far larger than what is kept of it, but a snapshot may not quote too much', async () => {
  const noise = `${lines({ type: 'console', text: 'x'.repeat(9000) })}\n\n\n`;
  const large = page('word '.repeat(8000));
  const quoting = page([[1, 0]], [[2, 0]], [[3, 0]]);
  const { calls } = await readTrace(traceWith([...Array(200).fill(noise), ...Array(20).fill(large), quoting]));
  const expand = (moment) => expandSnapshot(moment, mainOf(moment));
  expect(expand(calls[0].moments[7]).document.root.children).toEqual(['word '.repeat(8000)]);
  expect(() => expand(calls[0].moments[20])).toThrow('with those that it quotes, has over 0.1 MB');
});
