import type { FullConfig, Reporter, Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { INTERCEPTED } from '../../events/first-step.js';
import { hasOurFixture } from '../../fixtures/private-runner.js';

export const TESTS_MARK = 'playwright-heal tests: ';

export interface SeenTests {
  tests: {
    file: string;
    line: number;
    project: string;
    hasFixture: boolean | undefined;
    /** It is neither skipped nor tagged `@no-heal`. */
    isHealed: boolean;
    /** Its project depends on another. */
    needsSetUp: boolean;
    /** The first of its steps that was intercepted, if it ran. */
    step?: string | undefined;
  }[];
  errors: string[];
}

/** Tells `doctor` about the tests that Playwright lists or runs, on one line of output. */
export default class FirstStepReporter implements Reporter {
  private tests: TestCase[] = [];
  private readonly errors: string[] = [];

  printsToStdio(): boolean {
    return true;
  }

  onBegin(_: FullConfig, suite: Suite): void {
    this.tests = suite.allTests();
  }

  onError({ message, value }: TestError): void {
    this.errors.push(message ?? value ?? '');
  }

  onTestEnd(_: TestCase, { error }: TestResult): void {
    if (error) this.onError(error);
  }

  onEnd(): void {
    const tests = this.tests.map((test) => ({
      file: test.location.file,
      line: test.location.line,
      project: test.parent.project()?.name ?? '',
      hasFixture: hasOurFixture(test),
      isHealed: test.expectedStatus !== 'skipped' && !test.tags.includes('@no-heal'),
      needsSetUp: Boolean(test.parent.project()?.dependencies.length),
      step: test.results[0]?.annotations.find(({ type }) => type === INTERCEPTED)?.description,
    }));
    console.log(`\n${TESTS_MARK}${JSON.stringify({ tests, errors: this.errors } satisfies SeenTests)}`);
  }
}
