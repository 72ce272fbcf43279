import Sqlite from 'better-sqlite3';
import { expect, test } from '../harness/fixtures.js';

const DELETED = `test('leaves', async ({ page }) => { await page.goto('/'); await page.locator('text=Leave').click(); });`;
const STABLE = `test.describe('cart', () => {
  test.beforeEach(async ({ page }) => { await page.goto('/'); await page.locator('#open').click(); });
  test('saves', async ({ page }) => {
    await page.getByLabel('Name').fill('Ada Lovelace');
    await page.frameLocator('#pay').getByRole('button').click();
    await page.locator('li', { has: page.getByText('Fern') }).getByRole('button').click();
    await page.locator('#open').dragTo(page.locator('#leave'));
    await expect(page.locator('#note')).toBeHidden();
    expect(await page.locator('li').count()).toBe(1);
  });
});`;

function inMemory(project, work) {
  const database = new Sqlite(project.path('.heal/memory.sqlite'));
  try {
    return work(database);
  } finally {
    database.close();
  }
}

const recordedIn = (database) => database.prepare('SELECT selector FROM records ORDER BY selector').pluck().all();

function ageByHalfAYear(database) {
  database.exec('UPDATE tests SET seen_day = seen_day - 180; UPDATE locators SET used_day = used_day - 180');
  database.exec('DELETE FROM runs');
  const addRun = database.prepare("INSERT INTO runs VALUES (NULL, ?, ?, NULL, 'passed', 1, 1, 0, 0, 0, 0)");
  for (let days = 10; days > 0; days--) addRun.run(`${days}`, new Date(Date.now() - days * 86_400_000).toISOString());
}

test('after months with no change, only the records of a deleted test are forgotten', async ({ project, site }) => {
  site.pages['/'] = `<button id="open">Open</button><label>Name <input></label><p id="note" hidden>Saved</p>
    <ul><li><b>Fern</b><button>Remove</button></li></ul><button id="leave">Leave</button>
    <iframe id="pay" srcdoc="<button>Pay</button>"></iframe>`;
  project.spec(`${STABLE}\n${DELETED}`);
  expect((await project.run()).code).toBe(0);
  const recorded = inMemory(project, recordedIn);
  expect(recorded).toEqual(expect.arrayContaining(['#open', '#pay', 'text=Leave']));

  inMemory(project, ageByHalfAYear);
  project.spec(STABLE);
  expect((await project.run()).code).toBe(0);
  expect(inMemory(project, recordedIn)).toEqual(recorded.filter((selector) => selector !== 'text=Leave'));
});
