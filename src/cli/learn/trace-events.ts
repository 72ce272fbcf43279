import { z } from 'zod';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { FORMATS } from './thresholds.js';

const params = z.object({
  selector: z.string(),
  source: z.string(),
  target: z.string(),
  value: z.string(),
  text: z.string(),
  state: z.string(),
  expression: z.string(),
  isNot: z.boolean(),
  expectedNumber: z.number(),
  expectedText: z.array(z.object({})),
});

/** A call that is no step may use one of these names for something else. */
const lenientParams = params.partial().catch({});

const point = z.object({ x: z.number(), y: z.number() });

const stored = { file: z.string().optional(), sha1: z.string().optional() };

const snapshot = z.object({
  callId: z.string(),
  /** Format 8 has the phase in front of the snapshot's name, and calls `action` `input`. */
  phase: z.string().optional(),
  snapshotName: z.string().optional(),
  pageId: z.string(),
  frameId: z.string(),
  frameUrl: z.string(),
  isMainFrame: z.boolean(),
  doctype: z.string().optional(),
  html: z.unknown(),
  viewport: z.object({ width: z.number(), height: z.number() }),
  timestamp: z.number(),
  /** Linked style sheets that a script has changed. `ref` counts back to the snapshot that has the text. */
  resourceOverrides: z.array(z.object({ url: z.string(), ...stored, ref: z.number().optional() })),
});

const headers = z.array(z.object({ name: z.string(), value: z.string() }));

/** An entry of a HAR file, where a name with an underscore is an extension. Cookies and credentials are left behind. */
const request = z.preprocess(
  withPlainNames,
  z.object({
    pageref: z.string().optional(),
    frameref: z.string().optional(),
    resourceType: z.string().optional(),
    monotonicTime: z.number().default(0),
    /** How long it took. It is negative if it never ended. */
    time: z.number(),
    request: z.object({ method: z.string(), url: z.string(), headers }).transform(({ headers: all, ...rest }) => ({
      ...rest,
      accept: all.find(({ name }) => /^accept$/i.test(name))?.value ?? '',
    })),
    response: z.preprocess(
      withPlainNames,
      z.object({
        status: z.number(),
        redirectURL: z.string().optional(),
        failureText: z.string().optional(),
        content: z.preprocess(withPlainNames, z.object({ mimeType: z.string(), ...stored })),
      }),
    ),
  }),
);

function withPlainNames(data: unknown): unknown {
  return Object.fromEntries(Object.entries(data ?? {}).map(([name, value]) => [name.replace(/^_/, ''), value]));
}

const attachment = z.object({ name: z.string(), ...stored });

const event = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('context-options'),
    title: z.string().optional(),
    wallTime: z.number(),
    annotations: z.array(z.object({ type: z.string() })).optional(),
  }),
  z.object({
    type: z.literal('before'),
    callId: z.string(),
    startTime: z.number(),
    class: z.string(),
    method: z.string(),
    title: z.string().optional(),
    params: lenientParams,
  }),
  z.object({ type: z.literal('input'), callId: z.string(), point: point.optional() }),
  z.object({
    type: z.literal('after'),
    callId: z.string(),
    endTime: z.number(),
    error: z.unknown().optional(),
    result: z.object({ matches: z.boolean().optional() }).catch({}),
    attachments: z.array(attachment).optional(),
  }),
  z.object({ type: z.literal('frame-snapshot'), snapshot }),
  z.object({ type: z.literal('resource-snapshot'), snapshot: request }),
  z.object({
    type: z.literal('event'),
    method: z.string(),
    time: z.number(),
    pageId: z.string().optional(),
    params: z.object({ error: z.object({ error: z.object({ message: z.string() }) }).optional() }).catch({}),
  }),
  z.object({ type: z.literal('error') }),
]);

export type TraceEvent = z.infer<typeof event>;
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;
export type Snapshot = z.infer<typeof snapshot>;
export type TracedRequest = z.infer<typeof request>;
export type Point = z.infer<typeof point>;

const TYPES = new Set<unknown>(event.options.map(({ shape }) => shape.type.value));
const anyEvent = z.object({ type: z.string(), version: z.number().optional() });

/** The events in one log of a trace that records are made from. No message quotes a line, which may hold a password. */
export function traceEvents(name: string, log: string): TraceEvent[] {
  return log.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const json: unknown = unlessThrown(() => JSON.parse(line));
    const head = anyEvent.safeParse(json).data;
    if (head?.type === 'context-options') checkFormat(head.version ?? 0);
    if (head && !TYPES.has(head.type)) return [];
    const { data } = event.safeParse(json);
    if (!data) throw new ExplainedError(`it is damaged: line ${index + 1} of ${name} is no trace event`);
    return [data];
  });
}

function checkFormat(format: number): void {
  if (format < FORMATS.oldest)
    throw new ExplainedError(`it has trace format ${format}, which is older than that of Playwright 1.59`);
  if (format > FORMATS.newest)
    throw new ExplainedError(
      `it has trace format ${format}, and this playwright-heal reads up to ${FORMATS.newest}: upgrade playwright-heal`,
    );
}

export const ofType = <Type extends TraceEvent['type']>(events: TraceEvent[], type: Type): EventOf<Type>[] =>
  events.filter((next): next is EventOf<Type> => next.type === type);

/** The entry of the zip that holds some content. Format 8 names it by its digest. */
export const entryOf = ({ file, sha1 }: { file?: string; sha1?: string }): string | undefined =>
  file ?? (sha1 && `resources/${sha1}`);
