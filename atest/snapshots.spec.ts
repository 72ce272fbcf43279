import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { PLAYWRIGHT } from '../src/selector/playwright/dialect.js';
import { CASES } from '../test/match/cases/index.js';
import { COUNT, ORIGIN } from '../test/match/cases/parts.js';

const SAVED = new URL('../test/match/snapshots.jsonl.gz', import.meta.url);

test("the matcher's saved snapshots are what the probes read in a browser", async ({ page }, { config }) => {
  const probes = readFileSync(new URL('../dist/page-probes.js', import.meta.url), 'utf8');
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(ORIGIN);
  await page.evaluate(`void (globalThis.loadProbes = () => { ${probes}; return exported; })`);
  // The probes are loaded anew for each page, so that a case's refs do not depend on the cases before it.
  const show = (html) =>
    page.evaluate((html) => {
      document.body.innerHTML = html;
      globalThis.probes = globalThis.loadProbes();
    }, html);
  const ask = async (selector, name, request) =>
    JSON.parse(
      await page.$$eval(selector, (found, [name, request]) => JSON.stringify(globalThis.probes[name](found, request)), [
        name,
        request,
      ]),
    );

  const lines = [];
  for (const { id, selector, action, before, after, twinOf } of CASES) {
    // A twin follows its original, and shares its record.
    let recorded = {};
    if (twinOf) await page.$$eval('[is]', (marked) => marked.map((element) => element.remove()));
    else {
      if (before) {
        await show(before);
        recorded = await ask(selector, 'look', { unless: '', list: action === COUNT });
        expect(recorded.capture, `${id} finds its element on the old page`).toBeDefined();
      }
      await show(after);
    }
    const snapshot = await ask('html', 'snapshot');
    const wanted = twinOf ? [] : await ask('[is]', 'refsOf');
    const units = PLAYWRIGHT.parse(selector);
    const finds = {};
    for (const start of units.map((_, end) => PLAYWRIGHT.print(units.slice(0, end + 1))))
      finds[start] = await ask(start, 'refsOf');
    const read = { id, capture: recorded.capture, skeleton: recorded.skeleton?.nodes, snapshot, finds, wanted };
    // Each document numbers its elements from a random multiple of this.
    lines.push(JSON.stringify(read, (_, value) => (typeof value === 'number' ? value % 2 ** 24 : value)));
  }
  if (config.updateSnapshots === 'changed') writeFileSync(SAVED, gzipSync(`${lines.join('\n')}\n`, { level: 9 }));
  // Places and sizes depend on the machine's fonts.
  const comparable = (line) => JSON.parse(line, (key, value) => (key === 'box' ? undefined : value));
  const saved = gunzipSync(readFileSync(SAVED)).toString().trim().split('\n');
  expect(saved.map(comparable)).toEqual(lines.map(comparable));
});
