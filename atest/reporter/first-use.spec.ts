import { launchOptions } from '../harness/browser.js';
import { expect, test } from '../harness/fixtures.js';

// The layout of `npm init playwright`, with one browser.
const config = `import { defineConfig, devices } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  fullyParallel: true,
  retries: process.env.CI ? 2 : 0,
  /* The reporter. */
  reporter: 'html',
  use: {
    trace: 'on-first-retry',
    launchOptions: ${JSON.stringify(launchOptions)},
  },
  projects: [{ name: 'chromium', use: { ...devices['Desktop Chrome'] } }],
});
`;
const spec = (url) => `import { test, expect } from '@playwright/test';

test('saves', async ({ page }) => {
  await page.goto('${url}/form');
  await page.locator('#save').click();
  await expect(page.getByRole('heading')).toHaveText('Order');
});
`;
const form = (id) => `<h1>Order</h1><button id="${id}" is="save">Save</button><button is="cancel">Cancel</button>`;

test('init, a green run, a heal, the gate and verify work in turn', { tag: '@long' }, async ({ project, site }) => {
  project.write({
    'playwright.config.ts': config,
    'tests/example.spec.ts': spec(site.url),
    '.gitignore': '\n# Playwright\nnode_modules/\n/test-results/\n/playwright-report/\n/blob-report/\n',
  });
  project.commit();
  expect((await project.cli(['init', '--dry-run'])).stdout).toContain('+export default withHeal(defineConfig({');
  expect(project.git('status', '--short')).toBe('');
  expect(await project.cli(['init'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Changed 2 files') });
  project.commit('Set up');
  expect(await project.cli(['init'])).toMatchObject({ code: 0, stdout: 'The project is set up already.\n' });

  site.pages['/form'] = form('save');
  expect((await project.run()).code).toBe(0);
  expect([(await project.cli(['gate'])).code, project.git('status', '--short')]).toEqual([0, '']);

  site.pages['/form'] = form('save-order');
  expect(await project.run()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('git apply heal-report/heal.patch'),
  });
  expect((await project.cli(['gate', '--max-unverified', '0'])).code).toBe(1);
  expect((await project.cli(['verify'])).code).toBe(0);
  expect((await project.cli(['gate', '--max-unverified', '0'])).code).toBe(0);
  expect(project.git('status', '--short')).toBe(' M tests/example.spec.ts\n');
  expect(site.touched('form')).toEqual(['save', 'save', 'save']);
});
