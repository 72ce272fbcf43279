import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import type { Finding } from '../events/finding.js';
import type { FindingDetails } from '../events/worker-event.js';
import { EVENT_ATTACHMENT, EVENT_VERSION, type EventBatch, type WorkerEvent } from '../events/worker-event.js';
import type { TestRef } from '../patch/fix-plan.js';

/** What the worker sent about one attempt. A batch that cannot be read becomes a `degraded` event. */
export function readEvents({ attachments }: Pick<TestResult, 'attachments'>): WorkerEvent[] {
  return attachments
    .filter(({ name }) => name === EVENT_ATTACHMENT)
    .flatMap(({ body, path = '' }) => {
      try {
        const batch = JSON.parse((body ?? readFileSync(path)).toString()) as EventBatch;
        if (batch.version <= EVENT_VERSION) return [...batch.events];
        return lost(
          `Some tests ran with a newer playwright-heal (event format ${batch.version}), and are left out. Use one version everywhere.`,
        );
      } catch {
        return lost("Some tests' events could not be read, and are left out.");
      }
    });
}

/** The same for batches that came as text. */
export const readBatches = (batches: string[]): WorkerEvent[] =>
  readEvents({
    attachments: batches.map((batch) => ({ name: EVENT_ATTACHMENT, contentType: '', body: Buffer.from(batch) })),
  });

/**
 * Playwright keeps every attachment until the run ends, which for a large recording run is hundreds of megabytes.
 * The blob reporter has taken its copy by the next microtask, and no other has a use for ours.
 */
export function releaseEvents({ attachments }: Pick<TestResult, 'attachments'>): void {
  queueMicrotask(() => {
    for (const attachment of attachments) {
      if (attachment.name === EVENT_ATTACHMENT && attachment.body) attachment.body = NO_EVENTS;
    }
  });
}

/** The findings among a test's events, each joined with its details. A heal that was revoked or taken back is left out. */
export function findingsIn(events: WorkerEvent[]): Finding[] {
  const details = new Map<string | undefined, FindingDetails>(
    events.flatMap((event) => (event.type === 'finding-details' ? [[event.ticket, event.details]] : [])),
  );
  const findings = events.flatMap((event) =>
    event.type === 'finding' ? { ...event.finding, ...details.get(event.ticket) } : [],
  );
  const revoked = new Set(
    findings.flatMap(({ reasonKey, selector }) => (reasonKey === 'heal-revoked' ? selector : [])),
  );
  const isTakenBack = (heal: Finding): boolean =>
    findings.some((other) => other.takesBack && other.selector === heal.selector && other.class === heal.class);
  const isUndone = (heal: Finding): boolean => (heal.replacement && revoked.has(heal.selector)) || isTakenBack(heal);
  return findings.filter((finding) => finding.outcome !== 'healed' || !isUndone(finding));
}

/** When the steps of an attempt ran, and what goes with that. It is empty if the worker did not send it. */
export const timesIn = (events: WorkerEvent[]): Partial<Extract<WorkerEvent, { type: 'times' }>> =>
  events.findLast((event) => event.type === 'times') ?? {};

const NO_EVENTS = Buffer.from(JSON.stringify({ version: EVENT_VERSION, events: [] }));

const lost = (reason: string): WorkerEvent[] => [{ type: 'degraded', part: 'events', reason }];

export function toTestRef(test: TestCase, root: string, isMerged: boolean): TestRef {
  const [, project = '', , ...titles] = test.titlePath();
  const { file, line } = test.location;
  return {
    id: test.id,
    title: titles.filter(Boolean).join(' › '),
    file: relativeFile(file, root, isMerged),
    line,
    project,
  };
}

/** A shard may have run in another folder, or on another system. Its file is then the longest tail that exists here. */
function relativeFile(file: string, root: string, isMerged: boolean): string {
  const direct = relative(root, file).replaceAll('\\', '/');
  if (!isMerged || (isAbsolute(file) && !direct.startsWith('../') && existsSync(file))) return direct;
  const parts = file.split(/[\\/]/).filter(Boolean);
  const tails = parts.map((_, index) => parts.slice(index).join('/'));
  return tails.find((tail) => existsSync(join(root, tail))) ?? direct;
}
