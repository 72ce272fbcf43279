import { readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { unpack } from '../src/memory/pack.js';
import { booking } from './cases/parts.js';
import { expect, test } from './harness/fixtures.js';

const books = (title, then = '') => `test('${title}', async ({ page }) => {
  await page.goto('/');
  await page.locator('#book').click();
  ${then}
});`;

test('a worker that is killed after a heal confirms nothing, and the run goes on', async ({ project, site }) => {
  project.spec(books('dies', "if (process.env.KILL) process.kill(process.pid, 'SIGKILL');") + books('lives'));
  site.pages['/'] = booking;
  await project.run();
  site.pages['/'] = booking.replace('id="book"', 'id="reserve"');
  const { tests } = await project.run({ env: { KILL: '1' } });
  expect([tests.dies.passed, tests.lives.passed]).toEqual([false, true]);
  expect(project.summary()).toMatchObject({
    tests: { healed: 1, failed: 1 },
    findings: [{ by: 'rules', state: 'confirmed' }],
  });
});

test('a corrupt memory is set aside, with one message, and the tests run', async ({ project, site }) => {
  site.pages['/'] = booking;
  project.spec(books('a') + books('b'));
  const garbage = 'not a database '.repeat(400);
  project.write({ '.heal/memory.sqlite': garbage });
  const { code, output } = await project.run();
  expect([code, output.match(/degraded/g).length]).toEqual([0, 1]);
  const aside = readdirSync(project.path('.heal')).find((name) => name.includes('damaged'));
  expect(project.read(`.heal/${aside}`)).toBe(garbage);
});

test('a page that breaks our probes still runs its test', async ({ project, site }) => {
  site.pages['/'] = `${booking}<script>document.createTreeWalker = () => { throw new Error('Not here'); }</script>`;
  project.spec(books('a'));
  expect((await project.run()).code).toBe(0);
  expect([site.touched(), project.summary().degraded]).toEqual([
    ['book'],
    [{ part: 'page probe', reason: expect.stringContaining('Not here') }],
  ]);
});

test('past the limit of elements it refuses, and deep nesting and long texts still heal', { tag: '@alone' }, async ({
  project,
  site,
}) => {
  project.configure({ timeout: 60_000, use: { actionTimeout: 2000, heal: { pictures: 'off' } } });
  project.spec(`for (const name of ['wide', 'deep']) test(name, async ({ page }) => {
    await page.goto('/' + name);
    await page.locator('#go').click();
  });`);
  const deep = (id) => `${'<div>'.repeat(400)}<p>${'word '.repeat(2000)}</p><button id="${id}">Go</button>`;
  site.pages = { '/wide': '<button id="go">Go</button>', '/deep': deep('go') };
  await project.run();
  site.pages = {
    '/wide': `<button id="on">Go</button><div hidden>${'<i></i>'.repeat(100_000)}</div>`,
    '/deep': deep('on'),
  };
  expect((await project.run()).tests).toMatchObject({
    wide: {
      passed: false,
      diagnoses: [expect.stringContaining('the page has 100002 elements, and the limit is 100000')],
    },
    deep: { passed: true },
  });
});

test('planted secrets reach neither the memory nor the report', async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 2000, heal: { savePages: true } } });
  project.spec(`const secret = (kind) => process.env.SECRET + kind;
    for (const last of ['#send', '#gone']) test(last, async ({ page, context }) => {
      await context.addCookies([{ name: 'id', value: secret('cookie'), url: '${site.url}' }]);
      await page.goto('/?session=' + secret('query') + '#token=' + secret('fragment'));
      await page.locator('#pass').fill(secret('password'));
      await page.locator('#nick').pressSequentially(secret('keys'));
      await page.locator('#bio').fill(secret('editor'));
      await page.getByText('Hello ' + secret('keys')).click();
      await page.locator(last).click();
    });`);
  project.commit();
  const page = `<label>Password <input id="pass" type="password" oninput="setAttribute('value', value)"></label>
    <label>Nick <input id="nick" oninput="echo.textContent = 'Hello ' + value; echo.dataset.user = value"></label><p id="echo"></p>
    <div id="bio" contenteditable aria-label="Bio">.</div><input aria-label="Card" value="PLANTEDprefilled"><input type="hidden" value="PLANTEDhidden">
    <a href="/reset?token=PLANTEDlink" data-auth="PLANTEDattribute">Reset</a><button id="send">Send</button><button id="gone">Leave</button>`;
  const env = { SECRET: 'PLANTED', HEAL_API_KEY: 'PLANTEDkey', HEAL_VISION_API_KEY: 'PLANTEDrole' };
  site.pages['/'] = page;
  expect((await project.run({ env })).code).toBe(0);
  site.pages['/'] = `${page.replace(/id="(pass|nick|bio|send)"/g, 'id="new-$1"').replace(/<button id="gone".*/, '')}
    <script>console.error('Bad', document.cookie, location.href, 'PLANTEDkey', 'PLANTEDrole'); fetch('/api?status=404&key=PLANTEDrequest')</script>`;
  await project.run({ env });
  expect(project.summary()).toMatchObject({ healed: 4, refused: 1 });

  const database = new Sqlite(project.path('.heal/memory.sqlite'), { readonly: true });
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
  const cells = tables.flatMap((table) => database.prepare(`SELECT * FROM ${table}`).raw().all().flat());
  database.close();
  const memory = cells.map((cell) => String(Buffer.isBuffer(cell) ? unpack(cell) : cell)).join('\n');
  expect(memory).toContain('Hello ‹2›');
  const report = readdirSync(project.path('heal-report')).map((file) =>
    readFileSync(project.path(`heal-report/${file}`), 'utf8'),
  );
  expect([memory, ...report].join('\n').match(/.{0,60}PLANTED\w*/gi)).toBeNull();
});
