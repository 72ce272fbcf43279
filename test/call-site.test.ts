import { describe, expect, test } from 'vitest';
import { judgeCallSite, type Site } from '../src/syntax/call-site.js';
import { parseSource } from '../src/syntax/parse-source.js';
import { pathTo } from '../src/syntax/path-to.js';

/** The step is at the first `click`, and its callers follow `①` and `②`. A `!` after a mark: `expect` is between. */
function siteOf(marked: string): Site {
  const line = marked.replaceAll('\n', ' ');
  const code = line.replace(/[①②]!?/g, (mark) => ' '.repeat(mark.length));
  const program = parseSource('a.ts', code);
  const marks = [/①!?/, /②!?/].map((mark) => mark.exec(line)).filter((found) => found !== null);
  const places = [code.indexOf('click'), ...marks.map((found) => found.index + found[0].length)];
  return judgeCallSite(
    places.map((place, index) => ({
      path: pathTo(program, { line: 1, column: place + 1 }),
      isCalledByExpect: marks[index]?.[0].endsWith('!') === true,
    })),
  );
}

function check(table: Partial<Record<'thrown' | 'retried' | 'handled', string[]>>): void {
  for (const [handling, codes] of Object.entries(table)) {
    test.each(codes)(`${handling}: %s`, (code) => {
      expect(siteOf(code)).toMatchObject({ handled: handling === 'handled', retried: handling === 'retried' });
    });
  }
}

describe('a promise', () =>
  check({
    thrown: [
      'export const save = step(() => a.click());',
      'const all = []; all.push(a.click()); await Promise.all(all);',
      'let one = a.click(); one = one.then(next); await one;',
      'await driver.wait(until.elementIsVisible(a.click()));',
      'await driver.actions().pause(1).move(a.click()).perform();',
      'try { await a.click(); } catch (error) { assert.fail(error.message); }',
      'async function go() { await a.click(); } const goOn = () => go().then(next); ①await goOn();',
      'const [one] = await Promise.all([a.click()]); one.catch(ignore);',
      'try { await a.click(); } finally { log(); }',
      'try { await a.click(); } catch (e) { spinner.fail(); throw e; }',
      'await a.click().catch((error) => Promise.reject(error));',
      'await a.click().catch((error) => { log(); throw error; });',
    ],
    handled: [
      'const all = []; all.push(a.click()); await Promise.any(all);',
      'const one = a.click(); const both = [one, b]; await Promise.race(both);',
      'function start(all) { all.push(a.click()); }',
      'await assert.rejects(async () => { await a.click(); });',
      'async function go() { await a.click(); } ①!await assert.rejects(go);',
      'await expect(a.click()).to.be.rejectedWith(Error);',
      'await driver.wait(until.elementIsNotVisible(a.click()));',
      'await wait(a.click());',
      'async function go() { await a.click(); } const tryTo = () => go().catch(ignore); ①await tryTo();',
      'async function go() { await a.click(); } class P { has() { return go().then(yes, no); } } ①await p.has();',
      'let one; function start(one) { one = a.click(); }',
      'const one = a.click(); try { await one; } catch {}',
      'try { await a.click(); } catch (e) { test.skip(isSlow(e)); throw e; }',
      'async function f() { try { await b(); } catch { await a.click(); } finally { return; } }',
    ],
  }));

test.for([
  ['if ((await a.click()).length > 0) await close();', true],
  ['const found = await a.click(); if (!found.length) return;', true],
  ['const [first] = await a.click(); await first?.close();', true],
  ['for (let i = 0; (await a.click()).length; i++) await pause();', true],
  ['async function has() { return (await a.click()).length > 0; } if (①await has()) await close();', true],
  ['async function has() { return (await a.click()).length > 0; } assert(①await has());', false],
  ['const rows = await a.click(); for (let i = 0; i < rows.length; i++) await read(rows[i]);', false],
  ['const rows = await a.click(); if (rows.length === 0) throw new Error();', false],
  ['for (const row of await a.click()) if (await row.isDisplayed()) count++;', false],
])('an empty list decides a branch in %s: %s', ([code, decides]) => {
  expect(siteOf(code).decidesBranch()).toBe(decides);
});

test('a stack that ends in a helper is told from one that ends in a test', () => {
  const codes = [
    'async function go() { await a.click(); }',
    'const it = (title) => test(title, async () => a.click());',
  ];
  expect(codes.map((code) => siteOf(code).endsInHelper)).toEqual([true, false]);
});

describe('toPass and poll', () =>
  check({
    thrown: [
      '①!await expect.poll(() => a.click()).toBe(1);',
      '①!await expect.poll(() => a.click()).not.toBe(1);',
      'async function go() { await a.click(); } ①!await expect.poll(go).toBe(1);',
    ],
    retried: [
      '①!await expect(async () => { await a.click(); }).toPass();',
      'async function go() { await a.click(); } ①!await expect(go).toPass();',
      'class P { async go() { await a.click(); } } ②!await expect(() => p.①go()).toPass();',
      'const go = () => expect(async () => { await a.click(); }).toPass(); ①!await go();',
      '①!await expect.soft(async () => { await a.click(); }).toPass();',
    ],
    handled: [
      '①!await expect(async () => { await a.click(); }).not.toPass();',
      'async function go() { await a.click(); } ①!await expect(go).not.toPass();',
      'async function go() { await a.click(); } const never = () => expect(go).not.toPass(); ①!await never();',
      '①!await expect(async () => { await a.click().catch(ignore); }).toPass();',
      'try { ①!await expect(async () => { await a.click(); }).toPass(); } catch {}',
      'const done = expect(async () => { await a.click(); }).toPass(); await done.catch(ignore);',
      '①!await expect.poll(async () => { try { await a.click(); return 1; } catch { return 0; } }).toBe(0);',
      'async function go() { await a.click(); } ①!await expect(go).rejects.toThrow();',
      '①!await expect(() => page.click(candidates.shift())).toPass();',
    ],
  }));

const inLoop = (head: string, handler: string, rest = '', work = 'await a.click(); return;'): string =>
  `async function f(n, options) { let last, tries = 0; ${head} { try { ${work} } catch (e) { ${handler} } } ${rest} }`;
const THRICE = 'for (let i = 0; i < 3; i++)';

describe('a retry written by hand', () =>
  check({
    retried: [
      inLoop(THRICE, 'last = e; await sleep(100 * i);', 'throw last;'),
      inLoop(THRICE, 'last = e;', 'throw last;', 'console.log(i); return await a.click({ timeout: 500 * i });'),
      inLoop(THRICE, 'last = e;', 'if (last) throw last;', 'await a.click(); last = undefined; break;'),
      inLoop(THRICE, 'if (i === 2) throw e; await page.reload();'),
      inLoop('for (let i = 1; i <= n; i++)', 'if (i === n) throw e;'),
      inLoop('for (let i = 0; i < options.tries; i++)', 'if (i >= options.tries - 1) throw e;'),
      inLoop('for (let left = n; left > 0; left--)', 'if (left === 1) throw e;'),
      inLoop('while (n--)', 'if (!n) throw e;'),
      inLoop('while (true)', 'if (++tries >= n) throw e;'),
      inLoop('while (tries < n)', 'tries += 1; if (tries === n) throw e;'),
      inLoop('while (Date.now() < deadline)', 'last = e;', "throw new Error('never');"),
      inLoop('for (const ms of [100, 500])', 'last = e; await page.waitForTimeout(ms);', 'throw last;'),
      'let ok = false; for (let i = 0; i < 3 && !ok; i++) { try { await a.click(); ok = true; } catch {} } expect(ok).toBe(true);',
      'try { await a.click(); } catch { await page.reload(); await a.click(); }',
      `const go = () => a.click(); ${inLoop(THRICE, 'last = e;', 'throw last;', 'return ①await go();')}`,
      'async function f(n) { try { await a.click(); } catch (e) { if (!n) throw e; return f(n - 1); } }',
    ],
    handled: [
      inLoop(THRICE, 'last = e;'),
      inLoop(THRICE, 'if (i === 3) throw e;'),
      inLoop('for (let i = 0; i < n; i++)', 'if (i === n) throw e;'),
      inLoop('for (let i = 0; i < n; i++)', 'if (i === 2) throw e;'),
      inLoop('for (let i = 1; i <= n; i++)', 'if (i === other) throw e;'),
      inLoop('for (let i = 1; i <= n; i++)', 'if (i === n && options.strict) throw e;'),
      inLoop(THRICE, 'if (await b.isVisible()) return; last = e;', 'throw last;'),
      inLoop(THRICE, 'last = e;', 'await b.press();'),
      inLoop('for (const one of all)', 'last = e;', 'throw last;', 'await page.click(one); return;'),
      inLoop(
        THRICE,
        'last = e;',
        'throw last;',
        'const one = all[i]; const b = page.locator(one); return await b.click();',
      ),
      inLoop('while (all.length)', 'last = e;', 'throw last;', 'const one = all.shift(); await one.click(); return;'),
      inLoop('while (true)', 'this.at++;', '', 'await all[this.at].click(); return;'),
      inLoop(THRICE, 'last = e;', 'throw last;', 'if (i === 0) await a.click(); else await b.press(); return;'),
      inLoop('for (const tab of tabs)', 'last = e;', 'throw last;', 'await tab.press(); await a.click(); return;'),
      'try { await a.click(); } catch { await b.click(); }',
      'let one = a; try { await one.click(); } catch { one = b; await one.click(); }',
      'async function f(all) { try { await all[0].click(); } catch (e) { if (!all[1]) throw e; return f(all.slice(1)); } }',
      `${inLoop(THRICE, 'last = e;', 'throw last;')} try { ①await f(); } catch {}`,
    ],
  }));

const kept = (rest: string): string =>
  `async function f() { let failure; try { await a.click(); } catch (e) { failure = e; } ${rest} }`;
const gathered = (rest: string): string =>
  `const errors = []; for (const one of all) { try { await one.click(); } catch (e) { errors.push(e.message); } } ${rest}`;

describe('an error that is kept', () =>
  check({
    thrown: [
      kept('await cleanUp(); if (failure) throw failure;'),
      kept("if (failure !== undefined) { await log(failure); throw new Error('no'); }"),
      kept('if (!failure) return; throw failure;'),
      kept('expect(failure).toBeUndefined();'),
      kept('expect.soft(failure?.message).not.toBeDefined();'),
      kept('try { await cleanUp(); } catch {} if (failure) throw failure;'),
      kept('{ let failure = null; } if (failure != null) throw failure;'),
      gathered('if (errors.length) throw new AggregateError(errors);'),
      gathered("console.log(errors); if (errors.length > 0) throw new Error(errors.join('; '));"),
      gathered("expect(errors, errors.join('; ')).toEqual([]);"),
      gathered('expect(errors).toHaveLength(0);'),
      gathered('expect(errors.length).toBe(0);'),
      'let failure; try { await a.click(); } catch (e) { failure = e; } finally { await b(); if (failure) throw failure; }',
      'let failure; await a.click().catch((e) => { failure ??= e; }); if (failure) throw failure;',
      'let bad = 0; for (let i = 0; i < n; i++) { try { await all[i].click(); } catch { bad++; } } expect(bad).toBe(0);',
      'const ok = await a.click().then(() => true, () => false); expect(ok).toBe(true);',
      'try { await a.click(); } catch (e) { if (isOdd(e)) throw new Error(); else throw e; }',
      "const errors = []; await test.step('a', async () => { try { await a.click(); } catch (e) { errors.push(e); } }); expect(errors).toEqual([]);",
      'const go = () => a.click(); async function f() { let failure; try { ①await go(); } catch (e) { failure = e; } if (failure) throw failure; }',
    ],
    handled: [
      kept(''),
      kept('expect(failure).toBeDefined();'),
      kept('expect(failure.message).toMatch(/Timeout/);'),
      kept("if (!failure) throw new Error('it should have failed');"),
      kept('if (failure && strict) throw failure;'),
      kept('if (optional) return; if (failure) throw failure;'),
      kept('if (await b.isVisible()) failure = undefined; if (failure) throw failure;'),
      kept('const clear = () => { failure = undefined; }; await other(clear); if (failure) throw failure;'),
      kept('try { await b.press(); failure = undefined; } catch {} if (failure) throw failure;'),
      kept('try { await b.press(); } catch { return; } if (failure) throw failure;'),
      kept('try { if (failure) throw failure; } catch {}'),
      kept('test.skip(Boolean(failure)); if (failure) throw failure;'),
      kept('if (failure instanceof TypeError) throw failure;'),
      kept('switch (mode) { case 1: return; } if (failure) throw failure;'),
      kept('later(() => { if (failure) throw failure; });'),
      `${kept('if (failure) throw failure;')} ①await f().catch(ignore);`,
      gathered('if (errors.length === all.length) throw errors[0];'),
      gathered('if (errors.length > 1) throw errors[0];'),
      gathered('expect(errors).toHaveLength(1);'),
      gathered('expect(errors).not.toEqual([]);'),
      gathered('expect(errors.filter(isGrave)).toEqual([]);'),
      gathered('errors.pop(); expect(errors).toEqual([]);'),
      gathered('errors.length = 0; expect(errors).toEqual([]);'),
      gathered('dropKnown(errors); expect(errors).toEqual([]);'),
      gathered('const same = errors; same.pop(); expect(errors).toEqual([]);'),
      'let failure; a.click().catch((e) => { failure = e; }); if (failure) throw failure;',
      'let failure; for (const one of all) { failure = null; try { await one.click(); } catch (e) { failure = e; } } if (failure) throw failure;',
      'let failure; async function f() { try { await a.click(); } catch (e) { failure = e; } await reset(); if (failure) throw failure; }',
      "try { await a.click(); throw new Error('it should have failed'); } catch (e) { expect(e.message).toContain('Timeout'); }",
    ],
  }));

const matcher = (body: string, call = '①await expect(a).toWork();'): string =>
  `const expect = base.extend({ async toWork(a, options) { ${body} } }); ${call}`;
const NEGATED = '①await expect(a).not.toWork();';
const documented = (rest = ''): string =>
  `let pass, result; try { await a.click(options); pass = true; } catch (e) { result = e.matcherResult; pass = false; }
  ${rest} const message = pass ? () => 'yes' : () => 'no'; return { message, pass, actual: result?.actual };`;
const returning = (handler: string): string => `try { await a.click(); return { pass: true }; } catch { ${handler} }`;

describe('a custom matcher', () => {
  check({
    thrown: [
      matcher('await a.click(); return { pass: true };', 'await expect(a).①!toWork();'),
      matcher(documented()),
      matcher(documented(), '①await check(a).toWork();'),
      matcher(documented(), 'await expect.soft(a).①!toWork();'),
      matcher(documented('if (this.isNot) pass = !pass;')),
      matcher(documented('if (this.isNot) pass = !pass;'), NEGATED),
      matcher(documented('const { isNot } = this; pass = isNot ? !pass : pass;'), NEGATED),
      matcher(returning('return { pass: false };')),
      matcher(returning('return { pass: this.isNot };'), NEGATED),
      `async function toWork(a) { ${documented()} } ①await expect(a).toWork();`,
    ],
    retried: [matcher(documented(), '②!await expect(async () => { ①await expect(a).toWork(); }).toPass();')],
    handled: [
      matcher(documented(), NEGATED),
      matcher(documented('pass = !pass;')),
      matcher(documented('if (!pass) pass = await b.isVisible();')),
      matcher(documented(), ''),
      matcher(documented(), 'const check = () => expect(a).not.toWork(); ①await check();'),
      matcher(documented(), 'try { ①await expect(a).toWork(); } catch {}'),
      matcher(documented(), '①await helpers.toWork(a);'),
      matcher(returning('return { pass: true };')),
      matcher(returning('return { pass: false, ...fallback };')),
      matcher(returning('return other(a);')),
    ],
  });

  test.each([
    ['await a.click(options);', '', false],
    ['await a.click({ timeout: this.timeout, ...options });', '', false],
    ['const timeout = options?.timeout ?? this.timeout; await a.click({ timeout });', '', false],
    ['await a.click({ timeout: options?.timeout ?? 500 });', '', true],
    ['const { timeout = 500 } = options; await a.click({ timeout });', '', true],
    ['await a.click({ timeout: SHORT });', '', true],
    ['await a.click(options);', '{ timeout: 500 }', true],
  ])('%s called with (%s) has a timeout written: %s', (body, given, isRequired) => {
    expect(siteOf(matcher(body, `①await expect(a).toWork(${given});`)).timeoutIsRequired).toBe(isRequired);
  });
});

test('code with too many ways to follow counts as handled', () => {
  const flags = Array.from({ length: 30 }, (_, index) => `let flag${index} = false; if (x) flag${index} = true;`);
  expect(siteOf(kept(`${flags.join(' ')} if (failure) throw failure;`)).handled).toBe(true);
});
