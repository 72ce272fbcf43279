import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { resolveSettings } from '../config/resolve-settings.js';
import { readReports, SELENIUM_PROJECT, type TestReport, together } from '../events/test-report.js';
import { prepareMemory } from '../memory/with-memory.js';
import { firstLineOf, unlessThrown } from '../portable/errors.js';
import { closeRun } from './close-run.js';
import type { Ending } from './finish-run.js';
import { shared } from './read-configuration.js';
import { readBatches } from './read-events.js';
import { ReportFolder } from './report-folder.js';
import { Run } from './run.js';

const NO_BIDI =
  "  With no WebDriver BiDi, no request under way or error of the page was seen. Add enableBidi() to the browser's options.";
const FILTER = /^(-[fgbt]$|--(f?grep|bail|ignore|exclude|test-name-pattern|testNamePattern|name|tags|shard))/;

/** The reporter's end of a Selenium run. Its processes leave their reports in a folder, which is read when all have ended. */
export class SeleniumRun {
  readonly folder: string = mkdtempSync(join(tmpdir(), 'playwright-heal-selenium-'));
  private readonly startedAt = new Date().toISOString();
  private readonly removeFolder = (): void => rmSync(this.folder, { recursive: true, force: true });

  private constructor(
    private readonly root: string,
    private readonly resolved: ReturnType<typeof resolveSettings>,
    private readonly args: string[],
  ) {
    process.once('exit', this.removeFolder);
  }

  /** `args` are the runner's. Gives `undefined` with healing off, and throws if a variable is bad. */
  static begin(root: string, args: string[]): SeleniumRun | undefined {
    const resolved = resolveSettings(undefined, root);
    const { mode, memory, memoryFile, reportDir } = resolved.settings;
    if (mode === 'off') return undefined;
    if (memory === 'read-write') prepareMemory(resolve(root, memoryFile));
    // A run that is killed must not leave the last one's report to be taken for its own.
    unlessThrown(() => new ReportFolder(resolve(root, reportDir)).clear());
    return new SeleniumRun(root, resolved, args);
  }

  /**
   * `hasFailed` is the runner's word, which also knows of failures outside any test. No fault here fails a run. It prints
   * to stderr, since the runner's stdout may be JSON or TAP.
   */
  async finish(hasFailed: boolean): Promise<void> {
    const lines = await this.write(hasFailed).catch((error: unknown) => [
      `playwright-heal is degraded (reporter): No report was written: ${firstLineOf(error)}`,
    ]);
    this.removeFolder();
    if (lines.length > 0) console.error(`\n${lines.join('\n')}`);
  }

  private async write(hasFailed: boolean): Promise<string[]> {
    const { root, resolved } = this;
    const tests = new Map<string, TestReport>();
    let run: Run | undefined;
    let lacksBidi = false;
    for await (const report of readReports(this.folder)) {
      const { test, retry, outcome, batches } = report;
      tests.set(test.id, together(tests.get(test.id), { ...report, batches: [] }));
      lacksBidi ||= report.lacksBidi === true;
      const events = readBatches(batches);
      const settings = events.find((event) => event.type === 'settings')?.settings;
      if (!settings) continue;
      run ??= new Run(root, settings);
      run.add({ test, retry, settings, events, ending: outcome === 'passed' ? outcome : 'failed' });
    }
    run ??= new Run(root, shared(resolved.settings));
    const ending = this.endingOf([...tests.values()], run.healedTests);
    if (hasFailed) ending.status = 'failed';
    return closeRun(run, ending, resolved.unknown, () => (lacksBidi ? [NO_BIDI] : []));
  }

  private endingOf(reports: TestReport[], healed: Set<string>): Ending {
    const those = (wanted: TestReport['outcome']): TestReport['test'][] =>
      reports.filter(({ outcome }) => outcome === wanted).map(({ test }) => test);
    const [passed, failed] = [those('passed'), those('failed')];
    const files = [...new Set(reports.map(({ test }) => test.file))].sort();
    // Only the runner knows whether the files that it was given are all the suite's.
    const narrows = (arg: string): boolean =>
      FILTER.test(arg) || unlessThrown(() => statSync(resolve(this.root, arg)).isFile()) === true;
    return {
      status: failed.length > 0 ? 'failed' : 'passed',
      startedAt: this.startedAt,
      finishedAt: new Date().toISOString(),
      tests: {
        total: reports.length,
        passed: passed.length,
        healed: passed.filter(({ id }) => healed.has(id)).length,
        failed: failed.length,
      },
      failedTests: failed,
      readSuite: () => ({ files, folders: [], projects: [SELENIUM_PROJECT], testIdAttributes: [] }),
      unfiltered: !this.args.some(narrows),
    };
  }
}
