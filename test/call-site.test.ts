import { expect, test } from 'vitest';
import { isHandled, pathTo, splitAtRetries } from '../src/syntax/call-site.js';
import { parseSource } from '../src/syntax/parse-source.js';

test.each([
  ['export const save = step(() => a.click());', false],
  ['const all = []; all.push(a.click()); await Promise.all(all);', false],
  ['const all = []; all.push(a.click()); await Promise.any(all);', true],
  ['const one = a.click(); const both = [one, b]; await Promise.race(both);', true],
  ['let one = a.click(); one = one.then(next); await one;', false],
  ['const [one] = await Promise.all([a.click()]); one.catch(ignore);', false],
  ['function start(all) { all.push(a.click()); }', true],
  ['let one; function start(one) { one = a.click(); }', true],
  ['try { await a.click(); } finally { log(); }', false],
  ['await a.click().catch((error) => { log(); throw error; });', false],
])('the failure in %s is handled: %s', (code, handled) => {
  expect(isHandled(pathTo(parseSource('a.ts', code), { line: 1, column: code.indexOf('click') + 1 }))).toBe(handled);
});

test.each([
  ['await expect(async () => { await a.click(); }).toPass();', false],
  ['await expect.poll(() => a.click()).toBe(1);', false],
  ['await expect(async () => { await a.click(); }).not.toPass();', true],
  ['await expect(async () => { await a.click().catch(ignore); }).toPass();', true],
  ['try { await expect(async () => { await a.click(); }).toPass(); } catch {}', true],
])('with retries seen through, the failure in %s is handled: %s', (code, handled) => {
  const path = pathTo(parseSource('a.ts', code), { line: 1, column: code.indexOf('click') + 1 });
  expect(splitAtRetries(path).some((piece) => isHandled(piece))).toBe(handled);
});
