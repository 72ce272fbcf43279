import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from './harness/fixtures.js';
import { innerEnv } from './harness/inner-env.js';

const SPEC = "import { test } from '@playwright/test';\ntest('runs', () => {});\n";

function setUp(project, file, config) {
  rmSync(project.path('playwright.config.ts'));
  project.write({ [file]: config, 'e2e/a.spec.ts': SPEC, 'unit/b.spec.ts': SPEC, '.gitignore': 'test-results\n' });
  project.commit();
}

const CONFIGS = {
  'is a promise, and is changed after its export': [
    'playwright.config.mts',
    "const config = {};\nexport default (async () => config)();\nconfig.testDir = 'e2e';\n",
  ],
  'is exported twice': [
    'playwright.config.js',
    "module.exports = {};\nif (process.pid) module.exports = { testDir: 'e2e' };\n",
  ],
};

for (const [what, [file, config]] of Object.entries(CONFIGS))
  test(`after init, a config that ${what} runs the same tests`, async ({ project }) => {
    setUp(project, file, config);
    expect(await project.cli(['init'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Changed 2 files') });
    expect((await project.run()).stdout).toContain('1 passed');
    expect(project.summary().tests.total).toBe(1);
  });

test('init changes nothing if other tests would run, or if the config does not load', async ({ project }) => {
  const config = `if (process.env.UNSET) throw new Error('Set SHOP_URL.');
const config = {};
module.exports = config;
config.testDir = module.exports === config ? 'e2e' : 'unit';
`;
  setUp(project, 'playwright.config.js', config);
  expect(await project.cli(['init'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/because once it is wrapped, testDir is '.*unit' and not '.*e2e'/),
  });
  expect(await project.cli(['init'], { env: { UNSET: '1' } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('because Playwright cannot load it as it is: Error: Set SHOP_URL.\n'),
  });
  expect(project.git('status', '--short')).toBe('');
});

test('init leaves both files whole if the second cannot be written to its end', async ({ project }) => {
  setUp(project, 'playwright.config.js', 'module.exports = {};\n');
  project.write({ '.gitignore': `# ${'long '.repeat(140_000)}\nresults.json\n` });
  project.commit();
  const cli = project.resolve('playwright-heal/package.json').replace(/package\.json$/, 'dist/cli.js');
  // A limit on the size of files fails a write part of the way, as a full disk does.
  const limited = ['-c', 'ulimit -f 500; "$@" 2>&1; echo "exit $?"', 'sh', process.execPath, cli, 'init'];
  const env = { ...innerEnv, NODE_OPTIONS: '' };
  const output = execFileSync('sh', limited, { cwd: project.folder, env }).toString();
  expect(output).toMatch(/nothing was changed, because .*\.gitignore cannot be written: .*\nexit 2/);
  expect(project.git('status', '--short')).toBe('');
});
