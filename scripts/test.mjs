// Every test, from a fresh clone on. The real runs go ahead even if a unit test fails, so that one run shows it all.
import './setup.mjs';
import { fail, succeeds } from './setup-tools.mjs';

const failed = ['test:unit', 'test:runs'].filter((script) => !succeeds('npm', ['run', script]));
if (failed.length > 0) fail(`Failed: ${failed.map((script) => `npm run ${script}`).join(', ')}`);
