import { expect } from 'vitest';
import { addReporter } from '../../src/cli/setup/add-reporter.js';
import { planSetup } from '../../src/cli/setup/plan-setup.js';
import { switchImports } from '../../src/cli/setup/switch-imports.js';
import { test } from './workspace.js';

const OURS = "['playwright-heal/reporter']";
const DEFAULT = `reporter: [[process.env.CI ? 'dot' : 'list'], ${OURS}]`;

test.each([
  [
    "export default defineConfig({ reporter: 'html' });",
    `export default defineConfig({ reporter: [['html'], ${OURS}] });`,
  ],
  ["module.exports = { 'reporter': [['list']] };", `module.exports = { 'reporter': [['list'], ${OURS}] };`],
  ['export default { reporter: [] };', `export default { reporter: [${OURS}] };`],
  [
    "export default { reporter: ci ? 'dot' : [['list']] };",
    `export default { reporter: ci ? [['dot'], ${OURS}] : [['list'], ${OURS}] };`,
  ],
  ['export default {};', `export default {${DEFAULT}};`],
  [
    'const c: C = { a: (1) } satisfies C; export default c;',
    `const c: C = { a: (1), ${DEFAULT} } satisfies C; export default c;`,
  ],
  [
    "const reporter = [['a']]; export default { reporter };",
    `const reporter = [['a'], ${OURS}]; export default { reporter };`,
  ],
  ['export default {\r\n\ta: 1, // one\r\n};', `export default {\r\n\ta: 1, // one\r\n\t${DEFAULT},\r\n};`],
  ["\uFEFFexport default { ...base, reporter: 'a' };", `\uFEFFexport default { ...base, reporter: [['a'], ${OURS}] };`],
])('the reporter is added to %j, once', (before, after) => {
  expect(addReporter(before, 'playwright.config.ts')).toBe(after);
  expect(addReporter(after, 'playwright.config.ts')).toBe(after);
});

test.each([
  'export default { ...base };',
  "export default { reporter: 'html', ...base };",
  'export default defineConfig(base, {});',
  'export default { reporter: pick() };',
  "const reporter = 'html'; export default { reporter };",
  'export default makeConfig({});',
  'export default {',
])('%j is left for the user', (config) => {
  expect(addReporter(config, 'playwright.config.ts')).toBeUndefined();
});

test.each([
  "import { test, expect, type Page } from '@playwright/test';",
  'import { test as base } from "@playwright/test";',
  "import test from '@playwright/test';",
  "import * as pw from '@playwright/test';",
  "const { test, expect } = require('@playwright/test');",
  "const base = require('@playwright/test').test;",
  "import { test } from '@playwright/test'; export { expect } from '@playwright/test';",
  "export * from '@playwright/test';",
])('%j takes from playwright-heal', (source) => {
  expect(switchImports(source, 'a.ts')).toBe(source.replaceAll('@playwright/test', 'playwright-heal'));
});

test.each([
  "import { expect, type Page } from '@playwright/test';",
  "import type { test } from '@playwright/test';",
  "import { chromium } from '@playwright/test';",
  "// import { test } from '@playwright/test';\nimport { test } from './fixtures';",
])('%j stays as it is', (source) => {
  expect(switchImports(source, 'a.ts')).toBe(source);
});

test('with a fixtures file, that is the only source to change, and other projects are left alone', ({ space }) => {
  const stock = "import { test } from '@playwright/test';";
  space.write({
    'playwright.config.ts': 'export default { ...base };',
    'tests/fixtures.ts': stock,
    'tests/a.spec.ts': "import { test } from './fixtures';",
    'tests/latin1.spec.ts': Buffer.from(`${stock} // é`, 'latin1'),
    'node_modules/x/index.js': stock,
    'other/playwright.config.ts': '',
    'other/a.spec.ts': stock,
    '.gitignore': '**/heal-report/\r\ndist',
  });
  const paths = { root: space.root, reportDir: space.path('heal-report'), memoryFile: space.memory };
  const { changes, leftOver } = planSetup(space.path('playwright.config.ts'), paths);
  expect(changes.map(({ file, after }) => [file, after])).toEqual([
    ['tests/fixtures.ts', "import { test } from 'playwright-heal';"],
    ['.gitignore', '**/heal-report/\r\ndist\r\n\r\n# playwright-heal\r\n/.heal/\r\n'],
  ]);
  expect(leftOver).toEqual([
    "In playwright.config.ts, add ['playwright-heal/reporter'] to the reporters.",
    "In tests/latin1.spec.ts, import test and expect from 'playwright-heal'.",
  ]);
});
