import { createHash, randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { type Checkout, readCheckout } from '../app-history/git.js';
import type { Finding } from '../events/finding.js';
import type { SharedSettings, Use, WorkerEvent } from '../events/worker-event.js';
import { RunChanges } from '../memory/run-changes.js';
import { Spool } from '../memory/spool.js';
import type { TestRef } from '../patch/fix-plan.js';
import { EventLog } from './event-log.js';
import { Flakes } from './flakes.js';
import { LOG_VERSION, type LoggedFinding } from './log-entry.js';
import { findingsIn } from './read-events.js';
import { ReportFolder } from './report-folder.js';
import { ScreenshotBudget } from './screenshot-budget.js';

export interface Attempt {
  test: TestRef;
  retry: number;
  ending: LoggedFinding['attempt'];
  /** Those in force for this test, which `test.use` may have changed. */
  settings: SharedSettings;
  events: WorkerEvent[];
}

/** Gathers what the workers send. Only findings stay in memory; records and uses wait on disk. */
export class Run {
  readonly id = randomUUID();
  readonly log = new EventLog();
  readonly folder: ReportFolder;
  readonly checkout: Promise<Checkout>;
  readonly uses = new Spool<{ test: TestRef; uses: Use[] }>(100);
  /** By the memory's path. Projects may each have their own, and a read-only one has none. */
  readonly changes = new Map<string, RunChanges>();
  readonly healedTests = new Set<string>();
  private readonly flakes = new Flakes();
  private readonly pictures = new ScreenshotBudget();

  constructor(
    readonly root: string,
    readonly settings: SharedSettings,
  ) {
    this.folder = new ReportFolder(resolve(root, settings.reportDir));
    this.checkout = readCheckout(root);
    const startedAt = new Date().toISOString();
    this.log.add({ type: 'run', version: LOG_VERSION, runId: this.id, startedAt, mode: settings.mode });
    try {
      this.folder.clear();
      this.log.streamTo(this.folder);
    } catch {
      // The end of the run writes to the folder again, and reports the fault.
    }
  }

  add(attempt: Attempt): void {
    const { test, ending } = attempt;
    const changes = this.changesFor(attempt.settings);
    const fromPassed = ending === 'passed' ? changes : undefined;
    fromPassed?.passedTests.add(test.id);
    for (const finding of findingsIn(attempt.events)) this.addFinding(finding, attempt, changes);
    const flake = this.flakes.add(attempt);
    if (flake) this.log.add(flake);
    const records = attempt.events.flatMap((event) => (event.type === 'records' ? event.records : []));
    const uses = attempt.events.flatMap((event) => (event.type === 'uses' ? event.uses : []));
    const pages = [...records, ...uses, ...findingsIn(attempt.events)].map(({ page }) => page);
    for (const owner of new Set(records.map((record) => record.test))) fromPassed?.addVisits(owner, pages);
    for (const event of attempt.events) {
      if (event.type === 'settings') changes?.seenTests.add(event.testKey ?? test.id);
      else if (event.type === 'degraded') this.log.degrade(event.part, event.reason);
      else if (event.type === 'model-call') this.log.add(event);
      else if (event.type === 'baseline') fromPassed?.addBaseline(event.baseline);
      else if (event.type === 'records') {
        for (const record of event.records) fromPassed?.addRecord(record);
        for (const skeleton of event.skeletons ?? []) fromPassed?.addSkeleton(skeleton);
      } else if (event.type === 'uses') {
        // Even in a failed test, a locator that worked is a reason not to edit its definition.
        this.uses.add({ test, uses: event.uses });
        for (const { selector, page } of event.uses) fromPassed?.used.add({ project: test.project, selector, page });
      }
    }
  }

  close(): void {
    this.log.close();
    this.uses.close();
    for (const changes of this.changes.values()) changes.close();
  }

  private addFinding(
    { remember, pending, ...finding }: Finding,
    attempt: Attempt,
    changes: RunChanges | undefined,
  ): void {
    const { test, retry, ending } = attempt;
    const id = findingId(finding);
    this.log.add({ type: 'finding', id, test, retry, attempt: ending, finding: this.pictures.admit(id, finding) });

    const locator = { project: test.project, selector: finding.selector, page: finding.page };
    const isHealed = finding.outcome === 'healed';
    if (finding.replacement && (isHealed || finding.outcome === 'proposed')) changes?.markStale(locator);
    const isRevoked = finding.reasonKey === 'heal-revoked';
    if (pending && isRevoked) changes?.addRecord(pending);
    if (ending !== 'passed') return;
    if (isHealed) this.healedTests.add(test.id);
    if (isHealed && finding.selector) changes?.used.add(locator);
    if (isHealed && remember) changes?.addHeal(remember, id);
    if (pending && !isRevoked) changes?.addPending(pending, id);
  }

  private changesFor({ memory, memoryFile }: SharedSettings): RunChanges | undefined {
    if (memory === 'read-only') return undefined;
    const path = resolve(this.root, memoryFile);
    const changes = this.changes.get(path) ?? new RunChanges();
    this.changes.set(path, changes);
    return changes;
  }
}

/** The same for every test, retry, project, shard and run that meets this stale locator. No line number is in it. */
export function findingId(finding: Finding): string {
  const definedIn = finding.chain[0]?.stack[0]?.file ?? finding.stack[0]?.file ?? '';
  const subject = finding.selector ? [finding.selector, definedIn] : [finding.action, finding.page];
  return createHash('sha256')
    .update(JSON.stringify([finding.class, ...subject]))
    .digest('hex')
    .slice(0, 10);
}
