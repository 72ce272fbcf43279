// The tests that CI runs, from a fresh clone on. The real runs go ahead even if a unit test fails, so that one run shows it all.
import './setup.mjs';
// The tests read the memory with better-sqlite3 on every Node.
import './build-sqlite.mjs';
import { fail, installPackagesOf, installWithApt, onPath, succeeds } from './setup-tools.mjs';

if (!onPath('chromedriver') && !installWithApt('chromium', 'chromium-driver'))
  fail(
    'The tests of Selenium and WebdriverIO need Chromium and its chromedriver on PATH, such as from the package chromium-driver.',
  );

installPackagesOf('atest/wdio');

// On the page of a test tagged @alone, each of Playwright's text queries takes a second of work.
// Beside other runs, its heal would use up the step's budget.
const RUNS = [['test:unit'], ['test:runs', '--', '--grep-invert=@alone|@long'], ['test:runs', '--', '--grep=@alone']];

const failed = RUNS.filter((args) => !succeeds('npm', ['run', ...args]));
if (failed.length > 0) fail(`Failed: ${failed.map((args) => `npm run ${args.join(' ')}`).join(', ')}`);
