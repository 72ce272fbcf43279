import { z } from 'zod';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';
import { PackedHtml } from './packed-html.js';

/** The trace formats of Playwright 1.59 to 1.66. */
const FORMATS = { oldest: 8, newest: 10 };

const params = z.object({
  selector: z.string(),
  url: z.string(),
  source: z.string(),
  target: z.string(),
  value: z.string(),
  text: z.string(),
  key: z.string(),
  /** Of a script, which may put it on the clipboard. */
  arg: z.unknown(),
  state: z.string(),
  expression: z.string(),
  strict: z.boolean(),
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
    /** How long it took; or, if its body never ended, how long its response took to begin. With neither it is negative. */
    time: z.number(),
    /** The share of that time that the body took. It is negative if that is not known, and so is `bodySize`. */
    timings: z.object({ receive: z.number().catch(0) }),
    request: z.object({ method: z.string(), url: z.string(), headers }).transform(({ headers: all, ...rest }) => ({
      ...rest,
      accept: all.find(({ name }) => /^accept$/i.test(name))?.value ?? '',
    })),
    response: z.preprocess(
      withPlainNames,
      z.object({
        status: z.number(),
        bodySize: z.number().catch(0),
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

const stackFrame = z.object({ file: z.string(), line: z.number(), function: z.string().optional() });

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
    /** Only in the test runner's log. */
    stack: z.array(stackFrame).optional(),
  }),
  z.object({ type: z.literal('input'), callId: z.string(), point: point.optional() }),
  z.object({
    type: z.literal('after'),
    callId: z.string(),
    endTime: z.number(),
    error: z.unknown().transform(Boolean).optional(),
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

export type TraceEvent =
  Exclude<z.infer<typeof event>, { type: 'frame-snapshot' }> | { type: 'frame-snapshot'; snapshot: Snapshot };
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;
export type Snapshot = z.infer<typeof snapshot> & { html: PackedHtml };
export type StackFrame = z.infer<typeof stackFrame>;
export type TracedRequest = z.infer<typeof request>;
export type Point = z.infer<typeof point>;

const TYPES = new Set<unknown>(event.options.map(({ shape }) => shape.type.value));
const anyEvent = z.object({ type: z.string(), version: z.number().optional() });

/** A line's event, if records are made from its kind. No message quotes the line, which may hold a password. */
export function toEvent(line: Buffer, place: string): TraceEvent | undefined {
  const json: unknown = unlessThrown(() => JSON.parse(line.toString()));
  const head = anyEvent.safeParse(json).data;
  if (head?.type === 'context-options') checkFormat(head.version ?? 0);
  if (head && !TYPES.has(head.type)) return undefined;
  const { data } = event.safeParse(json);
  if (!data) throw new ExplainedError(`it is damaged: ${place} is no trace event`);
  if (data.type !== 'frame-snapshot') return data;
  return { ...data, snapshot: { ...data.snapshot, html: new PackedHtml(line) } };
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
