import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { ExplainedError, firstLineOf, unlessThrown } from '../../portable/errors.js';
import { runWithReporter } from '../locate-project.js';
import { MEGABYTE } from './thresholds.js';

const LONGEST_LISTING = 200 * MEGABYTE; // Of the tests' titles, with whatever their files print as they load.

export interface Listing {
  projects: ListedProject[];
  errors: string[];
}

export interface ListedProject {
  name: string;
  testDir: string;
  memoryFile: string;
  isReadOnly: boolean;
  /** Another project depends on it. */
  isSetUp: boolean;
  secrets: Record<string, string>;
  testIdAttributes: string[];
  locatesOnlyVisible: boolean;
  /** The Chromium that it runs, if that is not Playwright's own. */
  chromium?: { executablePath?: string; channel?: string };
  tests: ListedTest[];
}

export interface ListedTest {
  titlePath: string[];
  /** Where it is declared, relative to the project's `testDir`, as a trace has it. */
  file: string;
  line: number;
  /** The file that Playwright loads for it. That is another, if a helper declares it. */
  testFile: string;
  isOptedOut: boolean;
}

/** Starts the line of output on which `SuiteReporter` hands its listing back. */
export const SUITE_MARK = 'playwright-heal suite: ';

/** A record belongs to a project and a test, and a trace names neither in full. So Playwright is asked for them all. */
export async function listSuite(configFile: string): Promise<ListedProject[]> {
  // Unasked, Playwright leaves out a project with `default: false`. Its tests may load only on another machine.
  return list(configFile, ['--project=*']).catch(async (error: unknown) => {
    const projects = await list(configFile, []);
    console.warn(`playwright-heal: the projects with "default: false" are left out. ${firstLineOf(error)}`);
    return projects;
  });
}

async function list(configFile: string, args: string[]): Promise<ListedProject[]> {
  const reporter = fileURLToPath(new URL('suite-reporter.js', import.meta.url));
  const flags = ['--list', '--pass-with-no-tests', ...args];
  const output = await runWithReporter(configFile, reporter, flags, { maxBuffer: LONGEST_LISTING });
  const lines = output.split('\n');
  const answer = lines.find((line) => line.startsWith(SUITE_MARK))?.slice(SUITE_MARK.length);
  const listing = unlessThrown((): Listing => JSON.parse(answer ?? ''));
  if (listing?.errors.length === 0) return listing.projects;
  const error = listing?.errors[0] ?? lines.find((line) => /^\w*Error\b/.test(line)) ?? 'it gave no reason.';
  throw new ExplainedError(
    `Playwright could not list the tests of ${basename(configFile)}: ${firstLineOf(stripVTControlCharacters(error))}\nRun "npx playwright test --list" for the whole error.`,
  );
}
