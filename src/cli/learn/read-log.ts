import { ExplainedError } from '../../portable/errors.js';
import type { Files } from './open-zip.js';
import { splitLines } from './split-lines.js';
import { KEPT, MEGABYTE } from './thresholds.js';
import { type TraceEvent, toEvent } from './trace-events.js';

/** What has been kept of the logs that are held at the same time. */
export interface Kept {
  events: number;
  bytes: number;
}

/** The events in one log of a trace that records are made from. The log itself is never held whole. */
export async function readLog(files: Files, name: string, kept: Kept = { events: 0, bytes: 0 }): Promise<TraceEvent[]> {
  const events: TraceEvent[] = [];
  for await (const { line, number } of splitLines(name, files.stream(name))) {
    const event = toEvent(line, `line ${number} of ${name}`);
    if (!event) continue;
    kept.events++;
    kept.bytes += sizeOf(event);
    if (kept.events > KEPT.events) throw new ExplainedError(`it has more than the limit of ${KEPT.events} events`);
    if (kept.bytes > KEPT.bytes)
      throw new ExplainedError(`its events and compressed snapshots pass the limit of ${KEPT.bytes / MEGABYTE} MB`);
    events.push(event);
  }
  return events;
}

function sizeOf(event: TraceEvent): number {
  if (event.type !== 'frame-snapshot') return JSON.stringify(event).length;
  const { html, ...rest } = event.snapshot;
  return html.packedSize + JSON.stringify(rest).length;
}
