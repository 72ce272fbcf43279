import { afterEach, expect, test, vi } from 'vitest';
import { findSuite } from '../../src/cli/find-suite.js';
import { wrapConfig } from '../../src/cli/setup/wrap-config.js';
import { sortArguments } from '../../src/repair/runner/sort-arguments.js';
import { projectsOf } from '../../src/wdio/projects-of.js';
import { HealService } from '../../src/wdio/service.js';
import { withHeal } from '../../src/wdio/with-heal.js';
import { ScratchProject } from '../patch/scratch-project.js';

afterEach(() => vi.restoreAllMocks());

test('a config gets one service, however often it is wrapped', () => {
  const shared = withHeal({ services: ['appium'] }, { pictures: 'off' });
  expect(withHeal({ ...shared, specs: ['a'] }, { maxHeals: 2 })).toEqual({
    specs: ['a'],
    services: ['appium', [HealService, { pictures: 'off', maxHeals: 2 }]],
  });
});

test('what is no config, and an option that the commands would not find, are refused', () => {
  expect(() => withHeal(undefined)).toThrow("takes a config of WebdriverIO's, but was given undefined");
  expect(() => withHeal({}, { reportDir: 'out' })).toThrow('Set HEAL_REPORT_DIR in .env');
});

test.for([
  "import a from 'a';«\nimport { withHeal } from 'playwright-heal/wdio';»\n\nexport const config: WebdriverIO.Config = «withHeal(»{ ...a }«)»;\n",
  "«const { withHeal } = require('playwright-heal/wdio');\n\n»exports.config = «withHeal(»{ a: 1 }«)»;\n",
  "«const { withHeal } = require('playwright-heal/wdio');\n\n»if (ci) exports.config = a;«\n\nexports.config = withHeal(exports.config);\n»",
])('init wraps the config once: %j', (marked) => {
  const [before, after] = [marked.replace(/«.*?»/gs, ''), marked.replace(/[«»]/g, '')];
  expect([before, after].map((text) => wrapConfig(text, 'wdio.conf.ts', 'playwright-heal/wdio'))).toEqual([
    after,
    after,
  ]);
});

test('each browser and platform is a project, and a desktop browser is the same everywhere', () => {
  const capabilities = [
    { browserName: 'chrome', platformName: 'linux' },
    { alwaysMatch: { platformName: 'iOS' } },
    { platformName: 'Android', browserName: 'Chrome' },
    { browserName: 'chrome' },
  ];
  expect(projectsOf(capabilities)).toEqual([
    ...['wdio-chrome', 'wdio-ios'],
    ...['wdio-android-chrome', 'wdio-chrome-2'],
  ]);
});

test("a command finds a suite's package from its config, wherever that is", () => {
  const files = { 'package.json': '{ "devDependencies": { "@wdio/cli": "9" } }', 'web/wdio.conf.ts': '' };
  const { root } = new ScratchProject({ ...files, 'config/ios.conf.js': '' });
  const from = (folder, config) => {
    vi.spyOn(process, 'cwd').mockReturnValue(root + folder);
    return findSuite(config);
  };
  expect([from('/web'), from('', `${root}/config/ios.conf.js`), from('')]).toEqual(
    [`${root}/web/wdio.conf.ts`, `${root}/config/ios.conf.js`, undefined].map((wdioConfig) => ({
      ...{ root, wdioConfig },
      runner: 'WebdriverIO',
    })),
  );
});

test.for([
  ['{}', 'export default {};'],
  ['{ "devDependencies": { "@wdio/cli": "9" } }', "import { defineConfig } from '@playwright/test';"],
])(
  "a Playwright config that is named like one of WebdriverIO's stays Playwright's, beside %s",
  ([manifest, config]) => {
    const { root } = new ScratchProject({ 'package.json': manifest, 'e2e.conf.ts': config });
    expect(findSuite(`${root}/e2e.conf.ts`)).toBeUndefined();
  },
);

test('repair gives specs and titles only to the search, and sets retries itself', () => {
  const args = ['--spec', 'a', 'b', '--baseUrl=x', '--mochaOpts.grep', 'cart', '--specFileRetries', '2'];
  expect(sortArguments(args, 'WebdriverIO')).toMatchObject({
    choosing: ['--spec', 'a', 'b'],
    titles: ['--mochaOpts.grep', 'cart'],
    always: ['--baseUrl=x'],
  });
  expect(() => sortArguments(['wdio.conf.js'], 'WebdriverIO')).toThrow('with --config');
  expect(() => sortArguments(['--watch'], 'WebdriverIO')).toThrow('cannot run WebdriverIO with --watch');
});
