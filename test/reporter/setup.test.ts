import { expect } from 'vitest';
import { planSetup } from '../../src/cli/setup/plan-setup.js';
import { wrapConfig } from '../../src/cli/setup/wrap-config.js';
import { test } from './workspace.js';

const IMPORT = "import { withHeal } from 'playwright-heal/config';";
const REQUIRE = "const { withHeal } = require('playwright-heal/config');";

/** What is between « and » is added. */
test.each([
  `import { defineConfig } from '@playwright/test';«\n${IMPORT}»\n\n/** Docs. */\nexport default «withHeal(»defineConfig({ a: 1 })«)»;\n`,
  `import a from "a" // why«\r\n${IMPORT.replaceAll("'", '"').slice(0, -1)}»\r\nexport default «withHeal(»{ ...a }«)»\r\n`,
  `// @ts-check\nconst { defineConfig } = require('@playwright/test');«\n${REQUIRE}»\nmodule.exports = «withHeal(»defineConfig(base, {})«)»;`,
  `'use strict';\n«${REQUIRE}\n\n»module.exports = «withHeal(»{}«)»;`,
  `\uFEFF«${IMPORT}\n\n»export default «withHeal(»{} satisfies C«)»;`,
  `import a from 'a'; const c = a(); «${IMPORT}\n\n»export default «withHeal(»c«)»;`,
  `// Later: withHeal(config), from playwright-heal/config\n«${IMPORT}\n\n»export default («withHeal(»ci ? a : b«)»);`,
])('the config is wrapped once: %j', (marked) => {
  const [before, after] = [marked.replace(/«.*?»/gs, ''), marked.replace(/[«»]/g, '')];
  expect(wrapConfig(before, 'playwright.config.ts')).toBe(after);
  expect(wrapConfig(after, 'playwright.config.ts')).toBe(after);
});

test.each([
  "export { default } from './base';",
  'export default function config() {}',
  `${IMPORT} export default {};`,
  "import { withHeal } from './ours'; export default withHeal({});",
  'export default {',
])('%j is left for the user', (config) => {
  expect(wrapConfig(config, 'playwright.config.ts')).toBeUndefined();
});

test('no test file changes, and a config that is not UTF-8 is left for the user', ({ space }) => {
  space.write({
    'playwright.config.ts': Buffer.from('export default {}; // é', 'latin1'),
    'tests/a.spec.ts': "import { test } from '@playwright/test';",
    '.gitignore': '**/heal-report/\r\ndist',
  });
  const paths = { root: space.root, reportDir: space.path('heal-report'), memoryFile: space.memory };
  const { changes, leftOver } = planSetup(space.path('playwright.config.ts'), paths);
  expect(changes.map(({ file, after }) => [file, after])).toEqual([
    ['.gitignore', '**/heal-report/\r\ndist\r\n\r\n# playwright-heal\r\n/.heal/\r\n'],
  ]);
  expect(leftOver).toEqual([
    "In playwright.config.ts, wrap the exported config in withHeal(…), from 'playwright-heal/config'.",
  ]);
});
