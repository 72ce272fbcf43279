import { ExplainedError } from '../../portable/errors.js';
import type { Files } from './open-zip.js';
import { RUNNER_LOG } from './read-ending.js';
import { readLog } from './read-log.js';
import {
  type EventOf,
  ofType,
  type Point,
  type Snapshot,
  type TracedRequest,
  type TraceEvent,
} from './trace-events.js';

/** What the browser did in one test. All times are on one clock, in milliseconds. */
export interface Trace {
  /** The test's file, line and titles. */
  title: string;
  /** In the order in which they began. */
  calls: TracedCall[];
  requests: TracedRequest[];
  uncaught: { pageId: string | undefined; time: number; message: string }[];
}

export interface TracedCall extends Omit<EventOf<'before'>, 'type'> {
  /** The number of its log. Each browser context has its own. */
  log: number;
  /** `undefined` if it failed, or never ended. */
  passedAt?: number;
  /** Where it put the pointer. */
  points: Point[];
  moments: Moment[];
}

/** The snapshots that a call took of all the frames of its page at one time. */
export interface Moment {
  phase: 'before' | 'action' | 'after';
  /** Each frame's snapshot, by the frame's id. */
  frames: Map<string, FrameState>;
}

/** A snapshot, among all those of its frame: it refers back to earlier ones. */
export interface FrameState {
  snapshot: Snapshot;
  history: Snapshot[];
  index: number;
}

export const mainOf = ({ frames }: Moment): FrameState | undefined =>
  [...frames.values()].find(({ snapshot }) => snapshot.isMainFrame);

/** Whether two moments are of one page at one address. */
export function isSamePlace(moment: Moment, other: Moment): boolean {
  const a = mainOf(moment)?.snapshot;
  const b = mainOf(other)?.snapshot;
  return a?.pageId === b?.pageId && a?.frameUrl === b?.frameUrl;
}

/** Reads the logs of all the browser contexts of a test. */
export async function readTrace(files: Files): Promise<Trace> {
  const logs: TraceEvent[][] = [];
  const kept = { events: 0, bytes: 0 };
  for (const name of files.names.filter((entry) => entry !== RUNNER_LOG && /^[^/]+\.(trace|network)$/.test(entry)))
    logs.push(await readLog(files, name, kept));
  const events = logs.flat();
  const calls = logs.flatMap(callsIn).sort((a, b) => a.startTime - b.startTime);
  const title = ofType(events, 'context-options').find((start) => start.title)?.title;
  if (!title || !calls.some((call) => call.class === 'Frame')) throw new ExplainedError('its test used no page');
  if (calls.every(({ moments }) => moments.length === 0))
    throw new ExplainedError('it has no DOM snapshots, which the trace option "snapshots" turns off');
  const uncaught = ofType(events, 'event').flatMap(({ method, pageId, time, params: { error } }) =>
    method === 'pageError' && error ? [{ pageId, time, message: error.error.message }] : [],
  );
  const requests = ofType(events, 'resource-snapshot').map(({ snapshot }) => snapshot);
  return { title, calls, uncaught, requests: requests.sort((a, b) => a.monotonicTime - b.monotonicTime) };
}

function callsIn(events: TraceEvent[], log: number): TracedCall[] {
  const calls = new Map<string, TracedCall>();
  const histories = new Map<string, Snapshot[]>();
  for (const event of events) {
    if (event.type === 'before') calls.set(event.callId, { ...event, log, points: [], moments: [] });
    if (event.type === 'input' && event.point) calls.get(event.callId)?.points.push(event.point);
    if (event.type === 'after') end(calls.get(event.callId), event);
    if (event.type !== 'frame-snapshot') continue;
    const { snapshot } = event;
    const history = histories.get(snapshot.frameId) ?? [];
    histories.set(snapshot.frameId, history);
    addFrame(calls.get(snapshot.callId)?.moments ?? [], { snapshot, history, index: history.push(snapshot) - 1 });
  }
  return [...calls.values()].map((call) => ({ ...call, moments: call.moments.filter(mainOf) }));
}

function end(call: TracedCall | undefined, { error, result, endTime }: EventOf<'after'>): void {
  // In format 8, an assertion that fails has a result and no error.
  if (call && !error && result.matches !== (call.params.isNot ?? false)) call.passedAt = endTime;
}

/** An action that is tried again, or drags, has several moments of one phase. */
function addFrame(moments: Moment[], state: FrameState): void {
  const { frameId, snapshotName = '', phase: name = snapshotName.replace(/@.*/, '') } = state.snapshot;
  const phase = name === 'before' || name === 'after' ? name : 'action';
  const last = moments.at(-1);
  if (last?.phase === phase && !last.frames.has(frameId)) last.frames.set(frameId, state);
  else moments.push({ phase, frames: new Map([[frameId, state]]) });
}
