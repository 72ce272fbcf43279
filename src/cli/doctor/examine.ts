import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listWithReporter } from '../locate-project.js';
import { type Check, verdictsOn } from './check.js';
import { checkPlaywright } from './check-playwright.js';
import { checkProject } from './check-project.js';
import { checkTests } from './check-tests.js';

/** Starts the line of output on which `DoctorReporter` hands its checks back. */
export const CHECKS_MARK = 'playwright-heal checks: ';

const { warning, problem } = verdictsOn('config');

/** No config of a WebDriver suite is loaded, so its settings are the variables alone. */
export const examineWebDriver = (root: string): Promise<Check[]> => checkProject(root, []);

/** Every check. Without a config that loads, the others still run, on the variables alone. */
export async function examine(configFile: string | undefined, mayRun: boolean): Promise<Check[]> {
  const root = configFile ? dirname(configFile) : process.cwd();
  const playwright = checkPlaywright(root);
  const unconfigured = (): Promise<Check[]> => checkProject(root, []);
  if (playwright.status === 'problem') return [playwright, ...(await unconfigured())];
  if (!configFile) {
    const missing = warning('No Playwright config is in this folder or above it.', 'Pass --config.');
    return [playwright, missing, ...(await unconfigured())];
  }
  const reporter = fileURLToPath(new URL('doctor-reporter.js', import.meta.url));
  const lines = (await listWithReporter(configFile, reporter)).split('\n');
  const answer = lines.find((line) => line.startsWith(CHECKS_MARK));
  if (answer) {
    const checks: Check[] = JSON.parse(answer.slice(CHECKS_MARK.length));
    const canRun = !checks.some(({ name, status }) => /^(browser|settings)$/.test(name) && status === 'problem');
    return [playwright, ...checks, await checkTests(configFile, mayRun && canRun)];
  }
  const error = lines.find((line) => /^\w*Error\b/.test(line)) ?? 'it gave no reason.';
  const broken = problem(
    `Playwright could not load ${basename(configFile)}: ${error}`,
    'Run "npx playwright test --list" for the whole error.',
  );
  return [playwright, broken, ...(await unconfigured())];
}
