import { createHash } from 'node:crypto';
import { heal, PAGE_OBJECT, settings } from '../test/reporter/samples.js';
import { expect, test } from './harness/fixtures.js';

test('verify proves a fix for a test that a helper declares, in an ES module and a project that must be named', async ({
  project,
}) => {
  project.configure({
    projects: [
      { name: 'usual', testMatch: 'b.spec.ts' },
      { name: 'extra', default: false },
    ],
  });
  const batch = JSON.stringify({ version: 1, events: [settings(), heal()] });
  project.write({
    ...PAGE_OBJECT,
    'package.json': '{ "type": "module" }',
    'declare.ts': `import { execSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { Cart } from './pages/cart.js';
export const declare = () => test('saves', async () => {
  await test.info().attach('_heal-events', { body: ${JSON.stringify(batch)}, contentType: 'application/json' });
  if (process.env.HEAL_MODE !== 'off') return;
  expect(new Cart({ locator: (selector) => ({ click: () => selector }) }).save()).toBe('#save-order');
  expect(execSync('git status --short').toString()).toBe('');
  expect(execSync('node -p "fs.readFileSync(process.argv[1]).toString()" pages/cart.ts').toString()).toContain("'#save'");
});`,
    'a.spec.ts': "import { declare } from './declare.js';\ndeclare();\n",
  });
  project.spec("test('other', () => {});", 'b.spec.ts');
  project.commit();
  expect((await project.run({ args: ['--project=extra'] })).code).toBe(0);
  project.write({ 'test-results/trace.zip': 'Mine' });

  const { code, output } = await project.cli(['verify']);
  expect([code, output]).toEqual([0, expect.stringContaining('Fixes: 1 verified and kept, 0 rolled back.')]);
  expect([project.git('status', '--short'), project.read('test-results/trace.zip')]).toEqual([
    ' M pages/cart.ts\n',
    'Mine',
  ]);
});

test('under Mocha, verify proves an edit that the tests load, and none in the source of a build', async ({
  selenium,
}) => {
  const text = "export const SAVE = '#old';\n";
  const fixIn = (file, title) => ({
    ...{ id: title, file, line: 1, findingIds: [], otherUsers: [] },
    edits: [{ start: text.indexOf('#old'), before: '#old', after: '#new' }],
    fileHash: createHash('sha256').update(text).digest('hex'),
    tests: [{ id: title, title, file: 'a.test.mjs', line: 1, project: 'selenium' }],
  });
  const fixes = [fixIn('page.mjs', 'loads'), fixIn('src/page.mts', 'built')];
  selenium.write({
    '.mocharc.json': JSON.stringify({ spec: 'a.test.mjs', require: 'playwright-heal/mocha' }),
    'page.mjs': text,
    'src/page.mts': text,
    'a.test.mjs': `import assert from 'node:assert';
import { SAVE } from './page.mjs';
it('loads', () => assert.equal(SAVE, '#new'));
it('built', () => {});`,
  });
  selenium.commit();
  await selenium.run();
  selenium.write({
    'heal-report/fixes.json': JSON.stringify({ version: 1, fixes, suggestions: [], unrepairedTests: [] }),
  });
  const { output } = await selenium.cli(['verify']);
  expect(output).toContain('Rolled back src/page.mts:1 (built)\n  built: The runner never loaded the edited file.');
  expect(selenium.git('status', '--short')).toBe(' M page.mjs\n');
});
