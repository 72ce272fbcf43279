import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { FIRST_STEP_VARIABLE } from '../../events/first-step.js';
import { pathFrom } from '../../events/link.js';
import { firstLineOf } from '../../portable/errors.js';
import { plural } from '../../portable/text.js';
import { fileFilter } from '../../repair/runner/run-playwright.js';
import { listWithReporter, runWithReporter } from '../locate-project.js';
import { type Check, verdictsOn } from './check.js';
import { type SeenTests, TESTS_MARK } from './first-step-reporter.js';

/** What `doctor` spends on finding a step: a test from each of so many files, and the time to start the app too. */
const FIRST_STEP = { files: 3, ms: 120_000 };

const { ok, warning, problem } = verdictsOn('tests');
const REPORTER = fileURLToPath(new URL('first-step-reporter.js', import.meta.url));
const INIT = 'Run "npx --no playwright-heal init", which wraps the config in withHeal.';

type Test = SeenTests['tests'][number];

/** Whether the project's tests have the fixture and, if one `mayRun`, whether its first step is intercepted. */
export async function checkTests(configFile: string, mayRun: boolean): Promise<Check> {
  const nameOf = ({ file }: Test): string => pathFrom(dirname(configFile), file);
  const { tests, errors } = read(await listWithReporter(configFile, REPORTER, { loadsTests: true }));
  if (errors[0])
    return problem(`They do not load: ${errors[0]}`, 'Run "npx playwright test --list" for the whole error.');
  if (tests.length === 0)
    return warning('There are none, so no step could be tried.', 'With playwright-bdd, run "npx bddgen" first.');
  const without = tests.filter(({ hasFixture }) => hasFixture === false);
  if (without[0]) {
    const share = `${without.length} of ${plural(tests.length, 'test')}`;
    const verdict = without.length === tests.length ? problem : warning;
    return verdict(`The fixture is missing from ${share}, as in ${nameOf(without[0])}, so nothing heals there.`, INIT);
  }
  if (!mayRun) return ok(`The fixture is in ${plural(tests.length, 'test')}. None was run.`);

  const tried = await runToFirstStep(configFile, sampleOf(tests));
  const proof = tried.tests.find(({ step }) => step);
  if (proof) return ok(`${proof.step} was intercepted in the test at ${nameOf(proof)}:${proof.line}.`);
  const cause = tried.errors[0] ? `the run failed before one: ${tried.errors[0]}` : 'the tests that ran made none.';
  return warning(
    `No step was seen to be intercepted: ${cause}`,
    'Run a test that uses a page, and see whether this command then finds records in the memory.',
  );
}

/** Some tests use no page, so a few files are tried. A project that needs no set-up is the quickest. */
function sampleOf(tests: Test[]): Test[] {
  const usable = tests.filter(({ isHealed }) => isHealed).sort((a, b) => Number(a.needsSetUp) - Number(b.needsSetUp));
  const ofOneProject = usable.filter(({ project }) => project === usable[0]?.project);
  return [...new Map(ofOneProject.toReversed().map((test) => [test.file, test])).values()].slice(-FIRST_STEP.files);
}

async function runToFirstStep(configFile: string, tests: Test[]): Promise<SeenTests> {
  const project = tests[0]?.project;
  if (project === undefined) return { tests: [], errors: [] };
  // Playwright empties its output folder, which holds the last run's traces and its list of failures.
  const output = mkdtempSync(join(tmpdir(), 'playwright-heal-doctor-'));
  const args = [
    ...tests.map(({ file, line }) => `${fileFilter(dirname(configFile), file)}:${line}`),
    ...(project ? [`--project=${project}`] : []),
    ...['--workers=1', '--retries=0', '--max-failures=1', '--trace=off', '--update-snapshots=none'],
    ...[`--output=${output}`, `--global-timeout=${FIRST_STEP.ms}`],
  ];
  const env = { ...process.env, [FIRST_STEP_VARIABLE]: '1', HEAL_MODE: 'on' };
  try {
    return read(await runWithReporter(configFile, REPORTER, args, { env }));
  } finally {
    rmSync(output, { recursive: true, force: true });
  }
}

function read(output: string): SeenTests {
  const line = output.split('\n').find((each) => each.startsWith(TESTS_MARK));
  const seen: SeenTests = line ? JSON.parse(line.slice(TESTS_MARK.length)) : { tests: [], errors: [output.trim()] };
  return { ...seen, errors: seen.errors.map((error) => firstLineOf(stripVTControlCharacters(error))) };
}
