import { isOurReporter } from '../../fixtures/is-our-reporter.js';
import { type Check, verdictsOn } from './check.js';

const { ok, warning, problem } = verdictsOn('reporter');

/** `reporters` is the config's `reporter`, as it is written. */
export function checkReporter(reporters: unknown): Check {
  const names = [reporters].flat(2);
  if (names.some(isOurReporter)) return ok('It is in the config.');
  if (names.includes('blob'))
    return warning(
      'The config writes blob reports, and has no playwright-heal/reporter.',
      'Pass --reporter=playwright-heal/reporter to "playwright merge-reports".',
    );
  return problem(
    'The config has no playwright-heal/reporter, so nothing is remembered and no patch is written.',
    'Run "npx --no playwright-heal init", which wraps the config in withHeal.',
  );
}
