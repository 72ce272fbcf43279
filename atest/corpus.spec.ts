import { booking } from './cases/parts.js';
import { browserEnv } from './harness/browser.js';
import { expect, test } from './harness/fixtures.js';

const renamed = booking.replace('id="book"', 'id="reserve"');

test('corpus run scores saved pages, loads nothing, and names a bad case', async ({ project, site }) => {
  let requests = 0;
  site.pages['/logo'] = (_, response) => response.end(String(++requests));
  const cases = [
    { id: 'there', selector: '#book', action: 'click', expected: '#reserve' },
    { id: 'gone', selector: '#book', action: 'click', without: '#reserve', expected: null },
    { id: 'mislabelled', selector: '#book', action: 'click', expected: '#back' },
  ];
  project.write({
    'c/a/old.html': booking,
    'c/a/new.html': `${renamed}<img src="${site.url}/logo">`,
    'c/a/cases.json': JSON.stringify(cases),
  });
  const { code, stdout } = await project.cli(['corpus', 'run', 'c', '--json']);
  expect([code, requests]).toEqual([1, 0]);
  expect(JSON.parse(stdout)).toMatchObject([
    { id: 'there', best: '#reserve', healed: true, result: 'right' },
    { id: 'gone', best: '#back', healed: false, result: 'right' },
    { id: 'mislabelled', result: 'wrong' },
  ]);
  project.write({ 'c/a/cases.json': '[{ "id": "a" }]' });
  expect(await project.cli(['corpus', 'run', 'c'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"selector" of case 1 is missing'),
  });
});

test("corpus add turns a run's heals and refusals into cases that replay", async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 2000, heal: { savePages: true } } });
  project.spec(`for (const id of ['#book', '#back']) test(id, async ({ page }) => {
    await page.goto('/');
    await page.locator(id).click();
  });`);
  site.pages['/'] = booking;
  await project.run();
  site.pages['/'] = renamed.replace(/<button type="button".*?<\/button>/, '');
  await project.run();
  expect((await project.cli(['corpus', 'add', 'c'])).stdout).toBe('2 cases in c.\n');
  expect((await project.cli(['corpus', 'run', 'c'])).stdout).toMatch(/\nall +2 +2 +0 +0 +0\n/);
});

test('corpus run reads a page that was saved in windows-1252', async ({ project }) => {
  const page = (id) => Buffer.from(`<meta charset="windows-1252"><button id="${id}">Löschen</button>`, 'latin1');
  const cases = [{ id: 'a', selector: 'button#drop:text("Löschen")', action: 'click', expected: '#remove' }];
  project.write({
    'c/a/old.html': page('drop'),
    'c/a/new.html': page('remove'),
    'c/a/cases.json': JSON.stringify(cases),
  });
  const [answer] = JSON.parse((await project.cli(['corpus', 'run', 'c', '--json'], { env: browserEnv })).stdout);
  expect(answer).toMatchObject({ result: 'right', reason: expect.stringContaining('button#remove "Löschen"') });
});
