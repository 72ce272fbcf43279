import { pathToFileURL } from 'node:url';
import { expect, test } from './harness/fixtures.js';

test('a proposal stays failed, says what to check, and is applied only by its id', async ({ project, site, page }) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`test('a', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Moor' }).click();
});`);
  project.commit();
  site.pages['/'] = '<h1>Berth 4</h1><button id="main" is="moor">Moor</button>';
  await project.run();
  site.pages['/'] = '<h1>Berth 4</h1><button id="main" is="tie">Tie up</button>';
  expect((await project.run()).output).toContain('1 refused (1 with a proposal)');
  expect([site.touched(), project.has('heal-report/heal.patch')]).toEqual([['moor'], false]);
  const { refused, findings } = project.summary();
  expect([refused, findings]).toMatchObject([
    1,
    [
      {
        outcome: 'refused',
        reasonKey: expect.any(String),
        replacement: "getByRole('button', { name: 'Tie up' })",
        proposal: {
          candidate: 'the "Tie up" button under "Berth 4"',
          doubt: 'wording',
          why: expect.stringContaining('Tie up'),
          check: 'Check that the change is meant, and that it still does the same.',
        },
      },
    ],
  ]);

  const [{ id, proposal }] = findings;
  await page.goto(pathToFileURL(project.path('heal-report/index.html')).href);
  for (const text of [proposal.check, /npx --no playwright-heal apply \w+$/])
    await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();

  await project.cli(['apply', '--yes', '--suggestions']);
  expect(project.git('status', '--short')).toBe('');
  expect(await project.cli(['apply', '--yes', id])).toMatchObject({ code: 0 });
  expect(project.read('a.spec.ts')).toContain("getByRole('button', { name: 'Tie up' })");
});
