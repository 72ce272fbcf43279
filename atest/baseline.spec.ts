import { readFileSync } from 'node:fs';
import { expect, test } from './harness/fixtures.js';

const page = (id, method) => `<button id="${id}" onclick="fetch('/api', { method: '${method}' })">Save</button>`;
const SPEC = "test('saves', async ({ page }) => { await page.goto('/'); await page.locator('#save').click(); });";

test('a baseline follows the app, holds a remembered heal, and is a part of the proof of repair', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 5000, heal: { pictures: 'off' } } });
  project.write({ '.heal/memory.sqlite': readFileSync(new URL('../test/stored/memory-2.sqlite', import.meta.url)) });
  project.spec(SPEC);
  project.commit();
  const run = async (id, method) => {
    site.pages['/'] = page(id, method);
    const { code } = await project.run();
    const [{ by, reasonKey, effect } = {}] = project.summary().findings;
    return [code, by, reasonKey ?? effect];
  };
  expect([await run('save', 'PUT'), await run('save', 'PATCH')].map(([code]) => code)).toEqual([0, 0]);
  expect(await run('store', 'PATCH')).toEqual([0, 'rules', 'as on the green run, the click on "Save" sent PATCH /api']);
  expect(await run('store', 'DELETE')).toEqual([1, 'memory', 'other-write']);
  expect(project.has('heal-report/heal.patch')).toBe(false);

  const { edits, left } = JSON.parse((await project.cli(['repair', '--yes', '--json'])).stdout);
  expect(edits).toMatchObject([{ written: false, unproven: expect.stringContaining('no longer does') }]);
  expect(left).toMatchObject([{ reason: expect.stringContaining('now sends DELETE /api') }]);
  expect((await project.cli(['repair'], { input: 'y\n' })).code).toBe(0);
  expect(project.read('a.spec.ts')).toContain('#store');
});

test('a locator that two tests share is not patched while one of them has left its baseline', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 5000, heal: { pictures: 'off' } } });
  project.spec(`const save = (page) => page.locator('#save').click();
for (const path of ['one', 'two']) test(path, async ({ page }) => { await page.goto('/' + path); await save(page); });`);
  site.pages = { '/one': page('save', 'PUT'), '/two': page('save', 'PUT') };
  await project.run();
  site.pages = { '/one': page('store', 'PUT'), '/two': page('store', 'GET') };
  const { tests } = await project.run();
  expect([tests.one.passed, tests.two.passed, project.has('heal-report/heal.patch')]).toEqual([true, false, false]);
});
