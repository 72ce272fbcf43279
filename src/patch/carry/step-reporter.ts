import { writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';

/** What one test did in a trial. Paths are absolute. */
export interface TriedTest {
  id: string;
  title: string;
  file: string;
  line: number;
  project: string;
  /** `other` was skipped, or failed as it was expected to. */
  outcome: 'passed' | 'failed' | 'other';
  errors: string[];
  /** The distinct steps of its last attempt. `shown` has the locator, as code. */
  steps: { file: string; line: number; shown: string; passed: boolean }[];
}

/** The parts of Playwright's reporter API that are read here. */
interface TestCase {
  id: string;
  location: Place;
  titlePath(): string[];
  outcome(): string;
}
interface TestResult {
  status: string;
  errors: { message?: string }[];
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

/** Tells `verify` which steps each test ran. With healing off, Playwright's own steps are the only witness. */
export default class StepReporter {
  readonly #tests = new Map<string, TriedTest>();

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd(test: TestCase, { status, errors, steps }: TestResult): void {
    const [, project = '', , ...titles] = test.titlePath();
    const distinct = new Map(steps.flatMap(flatten).map((step) => [JSON.stringify(step), step]));
    this.#tests.set(test.id, {
      id: test.id,
      title: titles.filter(Boolean).join(' › '),
      file: test.location.file,
      line: test.location.line,
      project,
      outcome: test.outcome() === 'unexpected' ? 'failed' : status === 'passed' ? status : 'other',
      errors: errors.map(({ message = '' }) => stripVTControlCharacters(message)),
      steps: [...distinct.values()],
    });
  }

  onEnd(): void {
    writeFileSync(process.env.PLAYWRIGHT_JSON_OUTPUT_FILE ?? '', JSON.stringify([...this.#tests.values()]));
  }
}

// Older versions of Playwright have the locator in the title.
function flatten({ title, subtitle, location, error, steps }: TestStep): TriedTest['steps'] {
  const own = location && { file: location.file, line: location.line, shown: subtitle ?? title, passed: !error };
  return [...(own ? [own] : []), ...steps.flatMap(flatten)];
}
