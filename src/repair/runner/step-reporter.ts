import { writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { stopIfOrphaned } from '../../events/stop-if-orphaned.js';
import { EVENT_ATTACHMENT } from '../../events/worker-event.js';
import type { TestRef } from '../../patch/fix-plan.js';

export interface SuiteTest extends TestRef {
  /** The test file that the runner loads for it. Its `file` is another if a helper declares it. */
  entry: string;
}

/** What one test did in a trial. Paths are absolute. */
export interface TriedTest extends SuiteTest {
  /** The set-up projects that its own depends on. */
  dependencies?: string[] | undefined;
  /** `other` was skipped, or failed as it was expected to. `blocked` was kept from running, mostly by another's failure. */
  outcome: 'passed' | 'failed' | 'other' | 'blocked';
  errors: string[];
  /** The distinct steps of its last attempt. `shown` has the locator, as code. */
  steps: { file: string; line: number; shown: string; passed: boolean }[];
  /** The batches of events that its last attempt sent, as JSON. With healing off there are none. */
  events: string[];
}

export interface TriedRun {
  tests: TriedTest[];
  /** Those outside any test, such as a file that does not load or a web server that does not start. */
  errors: string[];
}

/** Names the file that the reporter writes. */
export const RESULT_VARIABLE = 'PLAYWRIGHT_HEAL_RESULT';
/** If it is set, the reporter prints a line for each test. */
export const PROGRESS_VARIABLE = 'PLAYWRIGHT_HEAL_PROGRESS';

/** The parts of Playwright's reporter API that are read here. */
interface TestCase {
  id: string;
  location: Place;
  parent: Group;
  titlePath(): string[];
  expectedStatus: string;
  outcome(): string;
}
interface Group {
  type: string;
  location?: Place;
  parent?: Group;
  project(): { dependencies: string[] } | undefined;
}
interface TestResult {
  status: string;
  errors: { message?: string }[];
  attachments: { name: string; body?: Buffer }[];
  steps: TestStep[];
}
interface TestStep {
  title: string;
  subtitle?: string;
  location?: Place;
  error?: unknown;
  steps: TestStep[];
}
interface Place {
  file: string;
  line: number;
}

/** Tells a command what each test did. With healing off, Playwright's own steps are the only witness. */
export default class StepReporter {
  readonly #tests = new Map<string, TriedTest>();
  readonly #errors: string[] = [];
  readonly #showsProgress = Boolean(process.env[PROGRESS_VARIABLE]);
  #ended = 0;

  constructor() {
    stopIfOrphaned();
  }

  printsToStdio(): boolean {
    return this.#showsProgress;
  }

  onBegin(_: unknown, suite: { allTests(): TestCase[] }): void {
    for (const test of suite.allTests()) this.#tests.set(test.id, untried(test));
  }

  onTestEnd(test: TestCase, { status, errors, steps, attachments }: TestResult): void {
    const distinct = new Map(steps.flatMap(flatten).map((step) => [JSON.stringify(step), step]));
    const tried: TriedTest = {
      ...untried(test),
      outcome: outcomeOf(test, status),
      errors: errors.map(({ message = '' }) => stripVTControlCharacters(message)),
      steps: [...distinct.values()],
      events: attachments.flatMap(({ name, body }) => (name === EVENT_ATTACHMENT && body ? body.toString() : [])),
    };
    this.#tests.set(test.id, tried);
    const { size } = this.#tests;
    if (this.#showsProgress) console.log(progressLine(tried, Math.min(++this.#ended, size), size));
  }

  onError({ message = '' }: { message?: string }): void {
    this.#errors.push(stripVTControlCharacters(message));
  }

  onEnd(): void {
    const run: TriedRun = { tests: [...this.#tests.values()], errors: this.#errors };
    writeFileSync(process.env[RESULT_VARIABLE] ?? '', JSON.stringify(run));
  }
}

const WORDS = { passed: 'passed ', failed: 'failed ', other: 'skipped', blocked: 'not run' };

export const progressLine = ({ outcome, title }: TriedTest, number: number, of: number): string =>
  `  ${number}/${of} ${WORDS[outcome]}  ${title}`;

function untried(test: TestCase): TriedTest {
  const [, project = '', , ...titles] = test.titlePath();
  const { file, line } = test.location;
  const title = titles.filter(Boolean).join(' › ');
  const dependencies = test.parent.project()?.dependencies;
  const entry = entryOf(test.parent) ?? file;
  return {
    id: test.id,
    title,
    file,
    line,
    project,
    entry,
    dependencies,
    outcome: 'blocked',
    errors: [],
    steps: [],
    events: [],
  };
}

function entryOf({ type, location, parent }: Group): string | undefined {
  return type === 'file' ? location?.file : parent && entryOf(parent);
}

function outcomeOf(test: TestCase, status: string): TriedTest['outcome'] {
  if (status === 'interrupted' || (status === 'skipped' && test.expectedStatus !== 'skipped')) return 'blocked';
  return test.outcome() === 'unexpected' ? 'failed' : status === 'passed' ? status : 'other';
}

// Older versions of Playwright have the locator in the title.
function flatten({ title, subtitle, location, error, steps }: TestStep): TriedTest['steps'] {
  const own = location && { file: location.file, line: location.line, shown: subtitle ?? title, passed: !error };
  return [...(own ? [own] : []), ...steps.flatMap(flatten)];
}
