import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SELENIUM_PROJECT, WDIO_PROJECT } from '../events/test-report.js';
import { unlessThrown } from '../portable/errors.js';
import { hash } from '../portable/text.js';
import { ReportFolder } from './report-folder.js';

/** Beside the report of a Selenium or WebdriverIO suite. It lists the suite's test files. */
const LABEL = '.selenium-suite.json';
const PLAYWRIGHT = 'playwright';
const OF_WEBDRIVER = new RegExp(`"project":"(${SELENIUM_PROJECT}"|${WDIO_PROJECT})`);

/**
 * Several suites may share a report folder. It holds the latest report, and `other-suites` in it holds the last one of
 * each other suite. Two such runs are of one suite if they have a test file in common.
 */
export class OtherSuites {
  private readonly path: string;

  constructor(private readonly reportDir: string) {
    this.path = join(reportDir, 'other-suites');
  }

  /** Before a Playwright run clears the folder. */
  makeRoomForPlaywright(): void {
    if (filesOf(this.reportDir)) this.makeRoom();
    this.drop(PLAYWRIGHT);
  }

  /** Moves the latest report aside. Which files a WebDriver run has is known only at its end. */
  makeRoom(): void {
    const latest = new ReportFolder(this.reportDir);
    const files = filesOf(this.reportDir);
    const log = files ? '' : (unlessThrown(() => readFileSync(latest.pathOf('events.jsonl'), 'utf8')) ?? '');
    // A WebDriver report with no label is that of a run which was killed, or of an older version.
    const isPlaywrights = log.startsWith('{"type":"run"') && !OF_WEBDRIVER.test(log);
    if (files ? files.length > 0 : isPlaywrights) {
      const name = files ? `webdriver-${hash(files.join('\n'))}` : PLAYWRIGHT;
      const kept = new ReportFolder(join(this.path, name));
      this.drop(name);
      mkdirSync(kept.path, { recursive: true });
      latest.moveTo(kept);
      if (files) writeFileSync(join(kept.path, LABEL), JSON.stringify(files));
    }
    latest.clear();
    rmSync(join(this.reportDir, LABEL), { force: true });
  }

  /** Notes whose the latest report is, and drops those that it replaces. Gives the folders of the others. */
  label(files: string[], root: string): string[] {
    writeFileSync(join(this.reportDir, LABEL), JSON.stringify(files));
    for (const name of this.names()) {
      const theirs = filesOf(join(this.path, name));
      const isGone = theirs?.every((file) => !existsSync(join(root, file)));
      if (isGone || theirs?.some((file) => files.includes(file))) this.drop(name);
    }
    return this.names().map((name) => join(this.path, name));
  }

  private names(): string[] {
    return unlessThrown(() => readdirSync(this.path)) ?? [];
  }

  private drop(name: string): void {
    const folder = join(this.path, name);
    new ReportFolder(folder).clear();
    rmSync(join(folder, LABEL), { force: true });
    // What a user has put there stays.
    for (const path of [folder, this.path]) unlessThrown(() => rmdirSync(path));
  }
}

function filesOf(folder: string): string[] | undefined {
  const files: unknown = unlessThrown(() => JSON.parse(readFileSync(join(folder, LABEL), 'utf8')));
  return Array.isArray(files) ? files.map(String) : undefined;
}
