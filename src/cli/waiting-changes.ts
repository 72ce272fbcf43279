import { withoutData } from '../decisions/without-data.js';
import { isAccepted } from '../engine/decided.js';
import type { Accepted, Decision } from '../events/decision.js';
import { describeElement, toRecord } from '../match/element-record.js';
import type { Database } from '../memory/connect.js';
import { type PendingChange, readPendingChanges, readPendingRecords } from '../memory/review.js';
import { readMemory } from '../memory/with-memory.js';
import { groupFindings } from '../reporter/group-findings.js';
import type { LogEntry } from '../reporter/log-entry.js';
import type { Capture } from '../snapshot/facts.js';
import { lastLog } from './last-log.js';
import type { ProjectPaths } from './locate-project.js';

export interface WaitingChange {
  change: PendingChange;
  /** What accepts it, for each of the steps that drew the warning. */
  decisions: Accepted[];
  isInMemory: boolean;
}

/** The warnings that `accept` can end: the memory's, and those of the last run, which may not have written to it. */
export function waitingChanges({ memoryFile, reportDir }: ProjectPaths, decided: Decision[]): WaitingChange[] {
  const waiting = readMemory(memoryFile, inMemory) ?? [];
  for (const reported of inLog(lastLog(reportDir))) {
    const same = waiting.find(({ change }) => change.id === reported.change.id);
    if (same) same.decisions.push(...reported.decisions);
    else waiting.push(reported);
  }
  const isOpen = (decision: Accepted): boolean => !isAccepted(decided, withoutData(decision));
  return waiting.filter(({ decisions }) => decisions.length === 0 || decisions.some(isOpen));
}

function inMemory(database: Database): WaitingChange[] {
  const elementOf = (body: string): string | undefined => {
    const { capture } = JSON.parse(body) as { capture?: Capture };
    return capture && describeElement(toRecord(capture, []).targets[0]);
  };
  return readPendingChanges(database).map((change) => {
    const decisions = readPendingRecords(database, change.id).flatMap(({ selector, ...bodies }): Accepted[] => {
      const before = elementOf(bodies.before);
      const now = elementOf(bodies.now);
      return before && now ? [{ decision: 'accept', id: change.id, selector, before, now }] : [];
    });
    return { change, decisions, isInMemory: true };
  });
}

function inLog(log: LogEntry[]): WaitingChange[] {
  return groupFindings(log).flatMap(({ id, location, finding: { locator, reason }, occurrences }) => {
    const decisions = occurrences.flatMap(({ attempt, finding: { reasonKey, selector, comparison } }): Accepted[] => {
      const { recorded: before, found: now } = comparison?.markup ?? comparison ?? {};
      const counts = attempt === 'passed' && reasonKey === 'moved-on' && before && now;
      return counts ? [{ decision: 'accept', id, selector, before, now }] : [];
    });
    const change = { id, locator, place: `${location.file}:${location.line}`, reason };
    return decisions.length > 0 ? [{ change, decisions, isInMemory: false }] : [];
  });
}
