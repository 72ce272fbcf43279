import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { resolveSettings } from '../config/resolve-settings.js';
import { pathFrom } from '../events/link.js';
import { runKey } from '../events/run-key.js';
import { RunNotes } from '../events/run-notes.js';
import { readReports, SELENIUM_PROJECT, type TestReport, together } from '../events/test-report.js';
import { prepareMemory } from '../memory/with-memory.js';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { quoted } from '../portable/text.js';
import { closeRun } from './close-run.js';
import type { Ending } from './finish-run.js';
import { inTurn } from './in-turn.js';
import { KnownSuite } from './known-suite.js';
import { OtherSuites } from './other-suites.js';
import { shared } from './read-configuration.js';
import { readBatches } from './read-events.js';
import { Run } from './run.js';

const NO_BIDI = '  With no WebDriver BiDi, no request under way or error of the page was seen.';
const TO_GET_BIDI = {
  selenium: "Add enableBidi().setAlertBehavior('ignore') to the browser's options, and let the tests reach its socket.",
  wdio: "Leave out 'wdio:enforceWebDriverClassic', and let the tests reach the browser's socket.",
};

/** All that another process needs to finish a run. */
export interface Start {
  root: string;
  folder: string;
  startedAt: string;
}

/** The runner's word, which also knows of failures outside any test, and of some filters. */
export interface RunnerEnding {
  status: 'passed' | 'failed' | 'interrupted';
  isNarrowed: boolean;
  /** Only Mocha's tests can be repaired. */
  isMocha?: boolean;
}

/** The reporter's end of a Selenium or WebdriverIO run. Its processes leave their reports in a folder, which is read when all have ended. */
export class WebDriverRun {
  private readonly resolved: ReturnType<typeof resolveSettings>;
  private readonly notes: RunNotes;
  private readonly reportDir: string;
  private readonly memoryPath: string;
  private readonly removeFolder = (): void =>
    rmSync(this.start.folder, { recursive: true, force: true, maxRetries: 3 });

  constructor(readonly start: Start) {
    this.resolved = resolveSettings(undefined, start.root);
    this.notes = new RunNotes(start.folder);
    this.reportDir = resolve(start.root, this.resolved.settings.reportDir);
    this.memoryPath = resolve(start.root, this.resolved.settings.memoryFile);
    process.once('exit', this.removeFolder);
  }

  /** Gives `undefined` with healing off, and throws if a variable is bad. */
  static async begin(root: string, options?: object): Promise<WebDriverRun | undefined> {
    const { mode, memory } = resolveSettings(options, root).settings;
    if (mode === 'off') return undefined;
    runKey();
    const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-webdriver-'));
    const run = new WebDriverRun({ root, folder, startedAt: new Date().toISOString() });
    if (memory !== 'read-only') prepareMemory(run.memoryPath);
    for (const id of new KnownSuite(root, run.memoryPath).duplicateTitles) run.notes.mark(id, 'namesake');
    // A run that is killed must not leave the last one's report to be taken for its own.
    await inTurn(run.reportDir, () => unlessThrown(() => new OtherSuites(run.reportDir).makeRoom()));
    return run;
  }

  /** No fault here fails a run. It prints to stderr, since the runner's stdout may be JSON or TAP. */
  async finish(runner: RunnerEnding): Promise<void> {
    const lines = await inTurn(this.reportDir, () => this.write(runner)).catch((error: unknown) => [
      `playwright-heal is degraded (reporter): No report was written: ${firstLineOf(error)}`,
    ]);
    process.off('exit', this.removeFolder);
    unlessThrown(this.removeFolder);
    if (lines.length > 0) console.error(`\n${lines.join('\n')}`);
  }

  private async write(runner: RunnerEnding): Promise<string[]> {
    const { root } = this.start;
    const others = new OtherSuites(this.reportDir);
    // Another suite may have ended since this one began.
    unlessThrown(() => others.makeRoom());
    const { run, reports, lacksBidi } = await this.gather();
    const ending = this.endingOf(reports, run, runner);
    const unclear = reports.find(({ test }) => this.notes.has(test.id, 'unclear'))?.test.title;
    const repairs = { failures: runner.isMocha === true, races: false };
    return closeRun(run, ending, { unknown: this.resolved.unknown, repairs }, ({ findings }) => {
      const kept = unlessThrown(() => others.label(filesOf(reports), root)) ?? [];
      return [
        ...(lacksBidi
          ? [`${NO_BIDI} ${TO_GET_BIDI[reports[0]?.test.project === SELENIUM_PROJECT ? 'selenium' : 'wdio']}`]
          : []),
        ...(unclear === undefined ? [] : [toldApart(unclear)]),
        ...(findings.length > 0 ? kept : []).map((path) => `Another suite's report: ${pathFrom('.', path)}`),
      ];
    });
  }

  private async gather(): Promise<{ run: Run; reports: TestReport[]; lacksBidi: boolean }> {
    const { root, folder } = this.start;
    const tests = new Map<string, TestReport>();
    let run: Run | undefined;
    let lacksBidi = false;
    for await (const report of readReports(folder)) {
      const { test, outcome, batches } = report;
      const retry = report.retry + (report.fileRetry ?? 0);
      tests.set(test.id, together(tests.get(test.id), { ...report, batches: [] }));
      lacksBidi ||= report.lacksBidi === true;
      const isUnclear = this.notes.has(test.id, 'unclear');
      const events = readBatches(batches).filter(({ type }) => !isUnclear || type !== 'records');
      const settings = events.find((event) => event.type === 'settings')?.settings;
      if (!settings) continue;
      run ??= new Run(root, settings);
      run.add({ test, retry, settings, events, ending: outcome === 'passed' ? outcome : 'failed' });
    }
    return { run: run ?? new Run(root, shared(this.resolved.settings)), reports: [...tests.values()], lacksBidi };
  }

  private endingOf(reports: TestReport[], run: Run, runner: RunnerEnding): Ending {
    const those = (wanted: TestReport['outcome']): TestReport['test'][] =>
      reports.filter(({ outcome }) => outcome === wanted).map(({ test }) => test);
    const passed = those('passed');
    const failed = those('failed');
    const status = runner.status === 'passed' && failed.length > 0 ? 'failed' : runner.status;

    const known = new KnownSuite(this.start.root, this.memoryPath);
    const declared = this.notes.declared();
    const reported = new Set(reports.map(({ test }) => test.id));
    const files = filesOf(reports);
    const projects = [...new Set(reports.map(({ test }) => test.project))];
    const unfiltered = !runner.isNarrowed && declared.every(({ id }) => reported.has(id)) && known.isCoveredBy(files);
    const loaded = [...new Set([...files, ...declared.map(({ file }) => file)])];
    const duplicateTitles = reports.filter(({ hasDuplicateTitle }) => hasDuplicateTitle).map(({ test }) => test.id);
    if (run.settings.memory !== 'read-only')
      unlessThrown(() => known.save(loaded, duplicateTitles, unfiltered && status === 'passed'));

    return {
      status,
      startedAt: this.start.startedAt,
      finishedAt: new Date().toISOString(),
      tests: {
        total: reports.length,
        passed: passed.length,
        healed: passed.filter(({ id }) => run.healedTests.has(id)).length,
        failed: failed.length,
      },
      failedTests: failed,
      readSuite: () => ({ files, folders: [], projects, testIdAttributes: [] }),
      unfiltered,
    };
  }
}

const filesOf = (reports: TestReport[]): string[] => [...new Set(reports.map(({ test }) => test.file))].sort();

const toldApart = (title: string): string =>
  `playwright-heal: tests with one title, such as ${quoted(title)}, could not be told apart, so they keep no records. Give startTest() another title or file for each.`;
