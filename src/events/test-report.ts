import { randomUUID } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { unlessThrown } from '../portable/errors.js';

/** Names the folder in which the processes of a Selenium or WebdriverIO run leave their reports. Whoever made it reads them. */
export const RUN_VARIABLE = 'PLAYWRIGHT_HEAL_RUN';
/** The project of every Selenium test, which keeps its records apart from those of other frameworks. */
export const SELENIUM_PROJECT = 'selenium';
/** How the project of a WebdriverIO test starts. The rest is its browser or its platform. */
export const WDIO_PROJECT = 'wdio-';

/** How one attempt of such a test ended. A hook that runs after it may add another report. */
export interface TestReport {
  test: { id: string; title: string; file: string; line: number; project: string };
  retry: number;
  /** How often its whole file had been run before. */
  fileRetry?: number | undefined;
  /** `blocked` has not run, since a hook failed or the run only lists its tests. */
  outcome: 'passed' | 'failed' | 'skipped' | 'blocked';
  /** Only if a command has started the run. */
  error?: string | undefined;
  /** Its events, as JSON. */
  batches: string[];
  /** It has a finding from a session with no WebDriver BiDi. */
  lacksBidi?: boolean;
  /** An earlier test has its file and titles. */
  hasDuplicateTitle?: boolean;
}

/** What `verify` or `repair` wants of the run that it has started. */
export interface RunRequest {
  /** Only the tests of these files run. Empty for all. */
  files: string[];
}

export const requestPathIn = (folder: string): string => join(folder, 'request.json');

export const readRequest = (folder: string | undefined): RunRequest | undefined =>
  folder && existsSync(requestPathIn(folder)) ? JSON.parse(readFileSync(requestPathIn(folder), 'utf8')) : undefined;

const OWN_FILE = `${randomUUID()}.reports`;

export function writeReport(folder: string, report: TestReport): void {
  appendFileSync(join(folder, OWN_FILE), `${JSON.stringify(report)}\n`);
}

/** One at a time, since those of a large recording run do not fit in memory. A line that a kill cut off is left out. */
export async function* readReports(folder: string): AsyncGenerator<TestReport> {
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.reports'))) {
    for await (const line of createInterface({ input: createReadStream(join(folder, file)) })) {
      const report = unlessThrown(() => JSON.parse(line) as TestReport);
      if (report) yield report;
    }
  }
}

const ORDER: TestReport['outcome'][] = ['blocked', 'skipped', 'passed', 'failed'];

/** What two reports say of their test together. Its last attempt counts, and within that a failure. */
export function together(earlier: TestReport | undefined, next: TestReport): TestReport {
  if (!earlier) return next;
  const later = (next.fileRetry ?? 0) - (earlier.fileRetry ?? 0) || next.retry - earlier.retry;
  if (later !== 0) return later > 0 ? next : earlier;
  const decisive = ORDER.indexOf(next.outcome) > ORDER.indexOf(earlier.outcome) ? next : earlier;
  return { ...decisive, batches: [...earlier.batches, ...next.batches] };
}
