import { rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type {
  FullConfig,
  FullProject,
  FullResult,
  Reporter,
  Suite,
  TestCase,
  TestResult,
} from '@playwright/test/reporter';
import { ledgerPathOf } from '../events/ledger-path.js';
import { runKey } from '../events/run-key.js';
import { takeKeptReporter } from '../fixtures/added-reporter.js';
import { inheritOptions } from '../fixtures/inherit-options.js';
import type { PlaywrightOptions } from '../fixtures/private-runner.js';
import { prepareMemory } from '../memory/with-memory.js';
import type { TestRef } from '../patch/fix-plan.js';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { checkLimits, describeCheck, faultOfLimits, type GateLimits } from './check-limits.js';
import { closeRun } from './close-run.js';
import type { Ending } from './finish-run.js';
import { memoryAccess } from './memory-access.js';
import { OtherSuites } from './other-suites.js';
import { type Configuration, PATHS_QUESTION, readConfiguration, shared } from './read-configuration.js';
import { readEvents, releaseEvents, toTestRef } from './read-events.js';
import { type Invocation, readInvocation } from './read-invocation.js';
import { readSuite } from './read-suite.js';
import { type Attempt, Run } from './run.js';
import { Shards } from './shards.js';
import type { Summary } from './summary.js';

export interface HealReporterOptions {
  /** Fails the run when it goes over one of these limits. */
  gate?: GateLimits;
}

/** Turns the workers' events into the report folder and the memory's update. No fault of its own fails a run. */
export default class HealReporter implements Reporter {
  readonly #invocation: Invocation;
  readonly #gate: GateLimits | undefined;
  readonly #print: (text: string) => void;
  readonly #shards = new Shards();
  #root: string;
  #config: FullConfig | undefined;
  #configuration: Configuration | undefined;
  #suite: Suite | undefined;
  #projects: FullProject[] = [];
  #isShard = false;
  #begun: Promise<void> | undefined;
  #accessTo: ReturnType<typeof memoryAccess> = (sent) => sent;
  #run: Run | undefined;

  constructor(options: HealReporterOptions = {}) {
    const fromPlaywright = options as PlaywrightOptions;
    this.#invocation = readInvocation(fromPlaywright, process.argv);
    this.#root = fromPlaywright.configDir ?? process.cwd();
    // In UI mode the tests are loaded in another process, and the workers must still share one key.
    runKey();
    const kept = takeKeptReporter();
    this.#gate = options.gate ?? (kept?.options as HealReporterOptions | undefined)?.gate;
    // Whoever names the reporters without ours may be reading stdout, as JSON for one.
    this.#print = (text) => (kept?.isAdded ? console.error(text) : console.log(text));
  }

  /** So that Playwright still shows progress when this is the only reporter. */
  printsToStdio(): boolean {
    return this.#invocation.kind === 'merge';
  }

  /** Only to a reporter of this kind, like its own, does Playwright say which blob reports it merges. */
  version(): 'v2' {
    return 'v2';
  }

  onConfigure(config: FullConfig): void {
    this.#config = config;
  }

  /** Playwright passes the suite alone, and a reporter that wraps this one passes the config first. */
  onBegin(...given: [Suite] | [FullConfig, Suite]): void {
    const [config, suite] = given.length === 2 ? given : [this.#config as FullConfig, given[0]];
    // Playwright does not wait for this, but the config is loaded already, and no worker has started yet.
    this.#begun = inheritOptions(config)?.then(() => this.#begin(config, suite));
    if (!this.#begun) this.#begin(config, suite);
  }

  #begin(config: FullConfig, suite: Suite): void {
    const { kind } = this.#invocation;
    if (kind !== 'merge' && config.configFile) this.#root = dirname(config.configFile);
    this.#suite = suite;
    this.#projects = config.projects;
    this.#isShard = Boolean(config.shard);
    this.#configuration = readConfiguration(config.projects, this.#root);
    this.#accessTo = memoryAccess(config, this.#root, kind === 'merge');
    const { main, active } = this.#configuration;
    if (kind === 'list' && process.env[PATHS_QUESTION])
      console.log(`\n${PATHS_QUESTION}=${JSON.stringify({ reportDir: main.reportDir, memoryFile: main.memoryFile })}`);
    // UI mode and VS Code keep the process and the output folder, so the last run's budgets would count in this one.
    const [first] = config.projects;
    if (kind === 'test' && first) unlessThrown(() => rmSync(ledgerPathOf(first, process.pid), { force: true }));
    // A merge sees no options, so it waits for the first test's.
    if (kind !== 'test' || active.length === 0) return;
    unlessThrown(() => new OtherSuites(resolve(this.#root, main.reportDir)).makeRoomForPlaywright());
    this.#run = new Run(this.#root, shared(main));
    const written = active
      .filter(({ memory }) => this.#accessTo(memory) !== 'read-only')
      .map(({ memoryFile }) => memoryFile);
    for (const file of new Set(written)) prepareMemory(resolve(this.#root, file));
  }

  onReportConfigure({ config }: { config: FullConfig }): void {
    this.#shards.begin(config);
  }

  onReportEnd({ result }: { result: FullResult }): void {
    this.#shards.end(result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    this.#shards.add(test);
    const events = readEvents(result);
    releaseEvents(result);
    const isMerged = this.#invocation.kind === 'merge';
    const main = this.#configuration?.main;
    if (events.length === 0 || !main || (isMerged && main.mode === 'off')) return;
    const sent = events.find((event) => event.type === 'settings')?.settings ?? this.#run?.settings ?? shared(main);
    const settings = { ...sent, memory: this.#accessTo(sent.memory) };
    this.#run ??= new Run(this.#root, settings);
    try {
      const ref = toTestRef(test, this.#root, isMerged);
      this.#run.add({ test: ref, retry: result.retry, ending: endingOf(test, result), settings, events });
    } catch (error) {
      this.#run.log.degrade('reporter', `Some tests' events were left out: ${firstLineOf(error)}`);
    }
  }

  async onEnd(result: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    await this.#begun;
    const main = this.#configuration?.main;
    // The missing shards may be the only ones that ran a step.
    if (main && main.mode !== 'off' && this.#shards.gaps) this.#run ??= new Run(this.#root, shared(main));
    if (!this.#run) return undefined;
    try {
      const passedGate = await this.#finish(this.#run, result);
      return passedGate || result.status !== 'passed' ? undefined : { status: 'failed' };
    } catch (error) {
      this.#print(`\nplaywright-heal is degraded (reporter): No report was written: ${firstLineOf(error)}`);
      // A gate that could not look must not let the run through.
      return this.#gate && result.status === 'passed' ? { status: 'failed' } : undefined;
    }
  }

  async #finish(run: Run, { status, startTime, duration }: FullResult): Promise<boolean> {
    const tests = this.#suite?.allTests() ?? [];
    const isMerged = this.#invocation.kind === 'merge';
    const refOf = (test: TestCase): TestRef => toTestRef(test, this.#root, isMerged);
    const ending: Ending = {
      status,
      startedAt: startTime.toISOString(),
      finishedAt: new Date(startTime.getTime() + duration).toISOString(),
      tests: countTests(tests, run.healedTests),
      failedTests: tests.filter(hasFailed).map(refOf),
      readSuite: () => readSuite(tests.map(refOf), this.#projects, this.#root),
      unfiltered: !this.#invocation.filtered && !this.#isShard,
      incomplete: this.#shards.gaps,
    };
    const overLimits: string[] = [];
    const project = { unknown: this.#configuration?.unknown ?? [], repairs: { failures: true, races: true } };
    const lines = await closeRun(run, ending, project, (summary) => {
      overLimits.push(...this.#overLimits(summary));
      return overLimits;
    });
    if (lines.length > 0) this.#print(`\n${lines.join('\n')}`);
    return overLimits.length === 0;
  }

  #overLimits(summary: Summary): string[] {
    if (this.#gate === undefined) return [];
    const fault = faultOfLimits(this.#gate);
    if (fault) return [`playwright-heal: ${fault}`];
    const over = checkLimits(summary, this.#gate).filter(({ passed }) => !passed);
    const lines = over.map((check) => `  ${describeCheck(check, (name) => `the reporter's option gate.${name}`)}`);
    if (summary.incomplete) lines.push(`  ${summary.incomplete}`);
    if (lines.length === 0) return [];
    const isMerged = this.#invocation.kind === 'merge';
    const note = isMerged
      ? ['  A reporter cannot fail merge-reports: run "npx --no playwright-heal gate" after it.']
      : [];
    return ['playwright-heal: the gate failed.', ...lines, ...note];
  }
}

function endingOf({ expectedStatus }: TestCase, { status }: TestResult): Attempt['ending'] {
  if (status !== expectedStatus) return 'failed';
  return status === 'passed' ? 'passed' : 'expected-failure';
}

const hasFailed = (test: TestCase): boolean => test.outcome() === 'unexpected';

function countTests(tests: TestCase[], healed: Set<string>): Summary['tests'] {
  const passed = tests.filter((test) => ['expected', 'flaky'].includes(test.outcome()));
  return {
    total: tests.length,
    passed: passed.length,
    healed: passed.filter(({ id }) => healed.has(id)).length,
    failed: tests.filter(hasFailed).length,
  };
}
