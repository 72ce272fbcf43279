import { endMarked, markTest } from '../../webdriver/marked-test.js';
import { type Named, reportTest } from '../../webdriver/report-test.js';
import type { RunningTest } from '../../webdriver/running-test.js';
import { pathOf } from '../../worker/stack.js';
import type { Follow, Follower, Result } from './follower.js';

/** What Jasmine tells a reporter of a suite or a spec. */
interface ReporterEvent {
  description: string;
  filename?: string;
  status?: string;
}

interface Globals {
  jasmine: { getEnv(): { addReporter(reporter: object): void } };
  fail(error: Error): void;
}

export const followJasmine: Follow = async (_, [file = '']) => new JasmineFollower(file);

/** Follows each spec with its `beforeEach` hooks, and the `beforeAll` hooks of each suite. It is Jasmine's reporter too. */
class JasmineFollower implements Follower {
  private readonly globals = globalThis as unknown as Globals;
  /** Those around the running spec, each with its `beforeAll` hooks. */
  private readonly suites: (ReporterEvent & { hooks: RunningTest })[] = [];
  /** `beforeAll` hooks that have run. Their heals are guesses until the next spec has passed too. */
  private readonly waiting: RunningTest[] = [];
  private readonly counts = new Map<string, number>();
  private spec:
    | { test: Named; running: RunningTest; hasPassed: boolean; context?: { wdioRetries?: number } }
    | undefined;

  constructor(private readonly file: string) {}

  before(): void {
    this.globals.jasmine.getEnv().addReporter(this);
  }

  suiteStarted(suite: ReporterEvent): void {
    this.suites.at(-1)?.hooks.end();
    const hooks = markTest(this.named(suite, 'before'), { typed: this.typed });
    this.suites.push({ ...suite, hooks });
    this.waiting.push(hooks);
  }

  suiteDone(): void {
    this.suites.pop()?.hooks.end();
  }

  specStarted(spec: ReporterEvent): void {
    this.suites.at(-1)?.hooks.end();
    const test = this.named(spec);
    const running = markTest(test, { typed: this.typed, retries: () => this.spec?.context?.wdioRetries ?? 0 });
    this.spec = { test, running, hasPassed: false };
  }

  beforeTest(context: { wdioRetries?: number }): void {
    if (this.spec) this.spec.context = context;
  }

  /** Nothing could check the effect of a heal in an `afterEach` hook, so the spec ends here. */
  async afterTest({ error, skipped }: Result): Promise<void> {
    if (!this.spec || skipped) return this.spec?.running.end();
    const late = await endMarked(this.spec.running, !error, error);
    this.spec.hasPassed = !error && !late;
    if (late) this.globals.fail(late);
  }

  async afterHook({ error }: Result): Promise<void> {
    const running = this.spec?.running ?? this.suites.at(-1)?.hooks;
    if (!running || running.hasEnded) return;
    // The effect of the last action of a `beforeEach` hook runs on into its spec.
    const late = error || this.spec ? undefined : await running.afterPass();
    if (error || late) await running.explain(error ?? late);
    if (late) this.globals.fail(late);
  }

  specDone({ status }: ReporterEvent): void {
    if (!this.spec) return;
    const { test, running, hasPassed } = this.spec;
    this.spec = undefined;
    running.end();
    const hasRun = status === 'passed' || status === 'failed';
    const outcome = !hasRun ? 'skipped' : status === 'passed' && hasPassed ? status : 'failed';
    reportTest(test, { outcome, retry: 0 }, hasRun ? [...this.waiting.splice(0), running] : []);
  }

  private get typed(): string[] {
    return this.suites.flatMap(({ hooks }) => hooks.typed);
  }

  /** Only a suite knows its file, since WebdriverIO wraps `it`. */
  private named(told: ReporterEvent, ...more: string[]): Named {
    const titles = [...this.suites, told].map(({ description }) => description).concat(more);
    const file = pathOf((this.suites[0] ?? (more.length > 0 ? told : undefined))?.filename || this.file);
    const name = JSON.stringify([file, titles]);
    const number = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, number);
    return { file, titles, number };
  }
}
