import { readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { unpack } from '../src/memory/pack.js';
import { digestOfWords } from '../src/portable/text.js';
import { expect, test } from './harness/fixtures.js';

const AWS_ID = ['AKIA', 'PLANTEDUIOPASDFG'].join('');
const env = { NAME: 'Plantedina', WORD: 'planted', SHOP_API_TOKEN: 'planted/shop?token' };

const SPEC = `const secret = (kind) => process.env.WORD + '-' + kind;
test('searches @no-heal', async ({ page }) => {
  await page.goto('/form');
  await page.locator('#a').fill('Invoices');
  await page.locator('#b').fill(secret('elsewhere'));
});
test('enters', async ({ page }) => {
  await page.goto('/form');
  for (const key of secret('7')) await page.locator('#a').press(key);
  await page.locator('#source').selectText();
  await page.keyboard.press('ControlOrMeta+c');
  await page.locator('#b').focus();
  await page.keyboard.press('ControlOrMeta+v');
  await page.locator('#save').click();
});
test('opens', async ({ page }) => { await page.goto('/menu'); await page.locator('#bills').click(); });
test('edits', async ({ page }) => { await page.goto('/stays'); await page.locator('#edit-1').click(); });
test('edits one that left', async ({ page }) => { await page.goto('/leaves'); await page.locator('#edit-1').click(); });
test('leaves', async ({ page }) => { await page.goto('/home'); await page.locator('#leave').click(); });`;

const field = (id) => `<label>Field ${id} <input id="${id}" oninput="echo_${id}.textContent = 'Got ' + value"></label>`;
const form = `${field('a')}${field('b')}<input id="source" aria-label="Source" value="planted-paste">
  <div><p id="echo_a"></p><button id="save" is="save">Save</button><p id="echo_b"></p></div>`;
const menu = '<h1>Desk</h1><nav><button id="bills">Invoices</button><button>Help</button></nav>';
const rows = (prefix, names) =>
  `<h1>Members</h1><table>${names.map((name, at) => `<tr><td>${name}@planted.example</td><td><button id="${prefix}${at}" is="${name}">Edit</button></td></tr>`).join('')}</table>`;
const home = (button) => `<h1>Hello ${env.NAME}</h1><div><p>${AWS_ID}</p><p>postgres://app:planted@db</p>${button}
  <p>planted-elsewhere</p><p>4242 4242 4242 4242</p><p>Your code is <b>482913</b></p></div>`;
const LOGS = `<script>
  localStorage.auth = JSON.stringify({ accessToken: 'plantedinstorage' });
  console.error('Sign-in failed: password=plantedword', 'plantedinstorage', '${env.SHOP_API_TOKEN}');
</script>`;

test('no secret of a run is kept or shown, healing goes on, and the guilty commit is named', async ({
  project,
  site,
}) => {
  project.configure({
    projects: [
      { name: 'set-up', testMatch: 'sign-in.ts' },
      { name: 'main', dependencies: ['set-up'] },
    ],
    use: { actionTimeout: 1500, heal: { savePages: true } },
  });
  project.spec(
    "test('signs in', async ({ page }) => { await page.goto('/form'); await page.locator('#a').fill(process.env.NAME); });",
    'sign-in.ts',
  );
  project.spec(SPEC);
  project.write({ 'app.html': '<button id="leave">Leave</button>\n' });
  project.commit();
  const green = project.git('rev-parse', 'HEAD').trim();
  Object.assign(site.pages, {
    '/form': form,
    '/menu': menu,
    '/stays': rows('edit-', ['ada', 'eve', 'bob']),
    '/leaves': rows('edit-', ['ada', 'eve', 'bob']),
    '/home': home(project.read('app.html')),
  });
  const first = await project.run({ env });
  expect(first.code, first.output).toBe(0);

  project.write({ 'app.html': '\n' });
  project.commit('Drop the way out');
  Object.assign(site.pages, {
    '/form': form.replace('id="save"', 'id="keep"'),
    '/menu': menu.replace(' id="bills"', ''),
    '/stays': rows('change', ['bob', 'ada', 'eve']),
    '/leaves': rows('change', ['ada', 'bob']),
    '/home': home('') + LOGS,
  });
  site.touches.length = 0;
  const { tests, output } = await project.run({ env });
  const failed = Object.keys(tests).filter((title) => !tests[title].passed);
  expect(failed, output).toEqual(['edits one that left', 'leaves']);
  expect([site.touched('stays'), site.touched('leaves')]).toEqual([['eve'], []]);
  expect(project.read('heal-report/heal.patch')).toContain("getByRole('button', { name: 'Invoices'");
  expect(tests.leaves.diagnoses.join()).toContain('password=‹secret› ‹secret› ‹secret›');
  expect(project.summary().causes.find(({ suspects }) => suspects.length > 0)).toMatchObject({
    lastGreenCommit: green,
    suspects: [{ commit: project.git('rev-parse', 'HEAD').trim(), subject: 'Drop the way out', removed: ['leave'] }],
  });
  const { finding } = project.findings().find(({ finding }) => finding.selector === '#leave');
  expect(finding.picture.isMasked).toBe(true);

  const database = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
  const cells = tables.flatMap((table) => database.prepare(`SELECT * FROM ${table}`).raw().all().flat());
  const print = database.prepare("SELECT print FROM records WHERE selector = '#leave'").pluck().get();
  database.close();
  const memory = cells.map((cell) => String(Buffer.isBuffer(cell) ? unpack(cell) : cell)).join('\n');
  expect(memory).toMatch(/Got ‹01›[\s\S]*Got ‹02›/);
  expect(print).toMatch(/:hidden$/);
  expect(['Leave', '482913'].map((text) => memory.includes(`"${digestOfWords(text)}"`))).toEqual([true, false]);
  const ours = [
    ...readdirSync(project.path('heal-report')).map((file) => `heal-report/${file}`),
    ...readdirSync(project.path('test-results')).flatMap((file) =>
      /^\.heal/.test(file) ? `test-results/${file}` : [],
    ),
  ];
  const written = [memory, ...ours.map((file) => readFileSync(project.path(file), 'utf8'))].join('\n');
  expect(written.match(/.{0,60}(\bplant|4242 4242|\b482913\b).{0,20}/gi)).toBeNull();
});
