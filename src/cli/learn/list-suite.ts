import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { ExplainedError, firstLineOf, unlessThrown } from '../../portable/errors.js';
import { listWithReporter } from '../locate-project.js';
import { LONGEST_LISTING } from './thresholds.js';

export interface Listing {
  projects: ListedProject[];
  errors: string[];
}

export interface ListedProject {
  name: string;
  memoryFile: string;
  isReadOnly: boolean;
  secrets: Record<string, string>;
  testIdAttributes: string[];
  locatesOnlyVisible: boolean;
  /** The Chromium that it runs, if that is not Playwright's own. */
  chromium?: { executablePath?: string; channel?: string };
  tests: ListedTest[];
}

export interface ListedTest {
  titlePath: string[];
  /** Relative to the project's `testDir`, as a trace has it. */
  file: string;
  line: number;
  isOptedOut: boolean;
}

/** Starts the line of output on which `SuiteReporter` hands its listing back. */
export const SUITE_MARK = 'playwright-heal suite: ';

/** A record belongs to a project and a test, and a trace names neither in full. So Playwright is asked for them all. */
export async function listSuite(configFile: string): Promise<ListedProject[]> {
  const reporter = fileURLToPath(new URL('suite-reporter.js', import.meta.url));
  const output = await listWithReporter(configFile, reporter, { loadsTests: true, maxBuffer: LONGEST_LISTING });
  const lines = output.split('\n');
  const answer = lines.find((line) => line.startsWith(SUITE_MARK))?.slice(SUITE_MARK.length);
  const listing = unlessThrown((): Listing => JSON.parse(answer ?? ''));
  if (listing?.errors.length === 0) return listing.projects;
  const error = listing?.errors[0] ?? lines.find((line) => /^\w*Error\b/.test(line)) ?? 'it gave no reason.';
  throw new ExplainedError(
    `Playwright could not list the tests of ${basename(configFile)}: ${firstLineOf(stripVTControlCharacters(error))}\nRun "npx playwright test --list" for the whole error.`,
  );
}
