import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { toText } from '../src/config/to-text.js';
import { TypedValues } from '../src/engine/privacy/typed-values.js';
import { readAnswer } from '../src/model/client/request.js';
import { pageShape, safeAddress } from '../src/portable/address.js';
import { readLog } from '../src/reporter/read-log.js';
import { summarise } from '../src/reporter/summarise.js';
import { PLAYWRIGHT } from '../src/selector/playwright/dialect.js';
import { parseStack } from '../src/worker/stack.js';

const check = (arbitrary, assertion) => fc.assert(fc.property(arbitrary, assertion), { seed: 11, numRuns: 200 });
const madeOf = (pieces, minLength = 1) => fc.string({ minLength, unit: fc.constantFrom(...pieces) });

test('a stack frame gives its file, line and column, on Windows too', () => {
  const path = fc
    .tuple(
      fc.constantFrom(['/', '/'], ['C:\\', '\\'], ['\\\\server\\', '\\']),
      fc.array(madeOf([...'ab1 .-@é字', ' (x86)']), { minLength: 1 }),
    )
    .map(([[root, separator], names]) => `${root}${names.join(separator)}.ts`);
  const caller = fc.constantFrom('%', 'async %', 'Cart.open (%)', 'async Object.f [as fn] (%)', 'new Cart (%)');
  check(fc.record({ file: path, line: fc.nat(), column: fc.nat(), caller }), ({ caller, ...frame }) => {
    const written = caller.replace('%', () => `${frame.file}:${frame.line}:${frame.column}`);
    expect(
      parseStack(`Error\n    at ${written}\n    at async Promise.all (index 0)\n    at run (node:internal/a:1:2)`),
    ).toEqual([frame]);
  });
});

test("a model's last answer is found among any prose, reasoning and fences", () => {
  const prose = madeOf([...'ab .:\n', '```', '```json', '{"other":1}', "it's"], 0);
  const prompt = { field: 'pick', schema: z.int() };
  check(fc.tuple(prose, prose, fc.nat(9)), ([before, after, pick]) => {
    const reply = `<think>${after}{"pick":77}</think>{"pick":88}${before}{ "pick": ${pick} }${after}`;
    expect(readAnswer(reply, prompt)).toBe(pick);
    expect(readAnswer(`${before}<think>{"pick":${pick}}`, prompt)).toBeUndefined();
  });
});

test('an address keeps no credential, query or session, and its shape no host', () => {
  const secret = madeOf([...'abXY12-_.~', '%2F'], 0).map((rest) => `SECRET${rest}`);
  const path = fc.array(madeOf([...'ghk-'])).map((names) => `/${names.join('/')}`);
  check(fc.tuple(secret, path), ([secret, path]) => {
    for (const end of [`?key=${secret}`, `#token=${secret}`, `;session=${secret}`, `#/cart?key=${secret}`]) {
      const address = `https://kim:${secret}@shop.test${path}${end}`;
      expect(safeAddress(address) + pageShape(address)).not.toContain('SECRET');
      expect(pageShape(address)).toBe(pageShape(`http://localhost:3000${path}${end}`));
    }
  });
});

test('a typed value is hidden in any text, and comes back', () => {
  const value = madeOf([...'ab1 "\'\\/.*+?()[]$&é字😀'], 0).map((rest) => `typed${rest}end`);
  check(value, (value) => {
    const typed = new TypedValues(PLAYWRIGHT);
    typed.add(value);
    const stored = typed.stringify({ text: `Hello, ${value}` });
    expect(stored).toBe('{"text":"Hello, ‹1›"}');
    expect(typed.parse(stored).text).toBe(`Hello, ${value}`);
  });
});

test('a file reads the same in UTF-8 and in either UTF-16', () => {
  check(fc.string({ unit: 'grapheme' }), (rest) => {
    const text = `a${rest}`;
    const wide = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const files = [Buffer.from(text), Buffer.from(`\uFEFF${text}`), wide(), wide().swap16()];
    expect(files.map(toText)).toEqual(files.map(() => text));
  });
});

test.each([
  ['windows-1252, and says so', Buffer.from('<meta charset="windows-1252">L\xf6schen \x80', 'latin1')],
  ['windows-1252, and does not say', Buffer.from('L\xf6schen \x80', 'latin1')],
  ['ISO 8859-15, and says so', Buffer.from('<meta charset="iso-8859-15">L\xf6schen \xa4', 'latin1')],
  ['UTF-8, and still names the charset that it was served in', Buffer.from('<meta charset="windows-1252">Löschen €')],
])('a page keeps its letters if it is %s', (_, bytes) => {
  expect(toText(bytes)).toMatch(/Löschen €$/);
});

test('a log that is cut off anywhere after its first line keeps every whole line', () => {
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-log-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const whole = readFileSync(new URL('stored/events-1.jsonl', import.meta.url));
  check(fc.integer({ min: whole.indexOf('\n') + 1, max: whole.length }), (length) => {
    writeFileSync(join(folder, 'events.jsonl'), whole.subarray(0, length));
    const lines = whole.subarray(0, length).toString().split('\n').slice(0, -1);
    const log = readLog(folder);
    expect(log.slice(0, lines.length)).toEqual(lines.map((line) => JSON.parse(line)));
    expect(summarise(log).runId).toBe(log[0].runId);
  });
});
