import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { LogEntry } from './log-entry.js';
import type { ReportFolder } from './report-folder.js';

/** The run's log. Each entry goes to disk at once, so that a killed run can still be reported. */
export class EventLog {
  readonly entries: LogEntry[] = [];
  private file: number | undefined;

  add(entry: LogEntry): void {
    this.entries.push(entry);
    try {
      if (this.file !== undefined) writeFileSync(this.file, toLine(entry));
    } catch {
      // The whole log is written again at the end, and a fault is reported then.
      this.close();
    }
  }

  degrade(part: string, reason: string): void {
    const isKnown = this.entries.some((entry) => entry.type === 'degraded' && entry.reason === reason);
    if (!isKnown) this.add({ type: 'degraded', part, reason });
  }

  streamTo(folder: ReportFolder): void {
    folder.write('events.jsonl', toLines(this.entries));
    this.file = openSync(folder.pathOf('events.jsonl'), 'a');
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }
}

const toLine = (entry: LogEntry): string => `${JSON.stringify(entry)}\n`;

export function* toLines(entries: LogEntry[]): Generator<string> {
  for (const entry of entries) yield toLine(entry);
}
