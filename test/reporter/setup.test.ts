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
  `«${REQUIRE}\n\n»module.exports = {};\nif (ci) module.exports = other;\n«\nmodule.exports = withHeal(module.exports);\n»`,
  `«${REQUIRE}\n\n»if (ci) module.exports = a; // why«\n\nmodule.exports = withHeal(module.exports);\n»`,
])('the config is wrapped once: %j', (marked) => {
  const [before, after] = [marked.replace(/«.*?»/gs, ''), marked.replace(/[«»]/g, '')];
  expect(wrapConfig(before, 'playwright.config.ts')).toBe(after);
  expect(wrapConfig(after, 'playwright.config.ts')).toBe(after);
});

test.each([
  ["export { default } from './base';", 'no "export default" of a value'],
  ['export default function config() {}', 'no "export default" of a value'],
  [`${IMPORT} export default {};`, 'does not call withHeal'],
  ["import { withHeal } from './ours'; export default withHeal({});", 'another withHeal'],
  ['export default {', 'cannot be parsed'],
])('%j is left for the user', (config, cause) => {
  expect(wrapConfig(config, 'playwright.config.ts')).toEqual({ why: expect.stringContaining(cause) });
});

const plan = (space) =>
  planSetup(space.path('playwright.config.ts'), {
    root: space.root,
    reportDir: space.path('heal-report'),
    memoryFile: space.memory,
  });

test('only what is missing is added to .gitignore', async ({ space }) => {
  space.write({
    'playwright.config.ts': `${IMPORT} export default withHeal({});`,
    '.gitignore': '**/heal-report/\r\ndist',
  });
  expect(await plan(space)).toMatchObject({
    writes: [
      { path: space.path('.gitignore'), after: '**/heal-report/\r\ndist\r\n\r\n# playwright-heal\r\n/.heal/\r\n' },
    ],
    leftOver: [],
  });
});

test('with a config that is not UTF-8, nothing is changed', async ({ space }) => {
  space.write({ 'playwright.config.ts': Buffer.from('export default {}; // é', 'latin1'), '.gitignore': '' });
  expect(await plan(space)).toEqual({
    writes: [],
    leftOver: [
      "In playwright.config.ts, wrap the exported config in withHeal(…), from 'playwright-heal/config'. That is left to you, because it is not saved as UTF-8.",
    ],
  });
});
