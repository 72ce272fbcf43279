import type * as probes from '../dom/probes.js';
import type { Picture } from '../events/finding.js';
import type { Dialect, Unit } from '../selector/locator.js';

type Probes = Omit<typeof probes, 'elementOf'>;
export type ProbeName = keyof Probes;
export type ProbeArgument<Name extends ProbeName> =
  Parameters<Probes[Name]> extends [unknown, ...infer Rest] ? Rest : [];
export type ProbeResult<Name extends ProbeName> = Awaited<ReturnType<Probes[Name]>>;

/** The units that lead into a frame; none for the step's own. */
export type FramePath = readonly Unit[];

/** All that the engine knows of a browser. A `ref` is one that a probe of that frame gave. */
export interface Driver {
  readonly dialect: Dialect;
  /** Its selectors find only visible elements. */
  readonly seesOnlyVisible: boolean;
  /** Runs a probe on the elements that a selector matches. Gives `undefined` if the page cannot answer just now. */
  probe<Name extends ProbeName>(
    selector: string,
    name: Name,
    ...argument: ProbeArgument<Name>
  ): Promise<ProbeResult<Name> | undefined>;
  /** The same for a probe that needs no elements. */
  probeFrame<Name extends ProbeName>(
    frame: FramePath,
    name: Name,
    ...argument: ProbeArgument<Name>
  ): Promise<ProbeResult<Name> | undefined>;
  /** Cheaper than a probe, the first of which costs a document some 30 ms. */
  count(selector: string): Promise<number | undefined>;
  /** The selector for a locator that is written as in a test, or is a selector already. Throws if it is neither. */
  selectorFor(locator: string): Promise<string>;
  /** What the start of a longer selector finds. Unlike a target, a scope never has to be visible. */
  refsOfScope(scope: string): Promise<number[] | undefined>;
  /** Waits a while for a match that is attached or visible, and gives `false` if none has come. `round` counts the waits. */
  waitFor(selector: string, state: 'attached' | 'visible', round: number): Promise<boolean>;
  cssPath(frame: FramePath, ref: number): Promise<Unit[] | undefined>;
  /** Acts as a user would: with every actionability check, and never by force. Throws if that fails. */
  act(frame: FramePath, ref: number, gesture: Gesture): Promise<void>;
  pressEscape(): Promise<void>;
  movePointerAway(): Promise<void>;
  activity(): Activity;
  errors(): Promise<PageErrors>;
  /** The viewport, with fields, typed values and secrets masked, and these elements outlined. */
  picture(marks: Mark[], masking: Masking): Promise<Shot | undefined>;
  isClosed(): boolean;
}

/** An element to outline in a picture, and the number to write beside it. */
export interface Mark {
  ref: number;
  number?: number;
}

/** Says which of the texts in view are to be masked. */
export type Masking = (texts: string[]) => boolean[];

export interface Shot {
  picture: Picture;
  /** The text that can be read in it. */
  unmasked: string;
}

/** The first line of each error of the current document. */
export interface PageErrors {
  uncaught: string[];
  console: string[];
}

export type Gesture =
  | { type: 'click' | 'hover' | 'press-enter' | 'choose-first' }
  /** `type` empties the field and presses the keys one by one. */
  | { type: 'fill' | 'type'; value: string };

/** What the page has been doing. Every address here is free of queries and tokens. */
export interface Activity {
  /** The shape of the current address. */
  page: string;
  /** The HTTP status of the current document. */
  status: number | undefined;
  /** Counts the documents that the page has shown. */
  documents: number;
  /** The address that was asked for, if the page was then sent elsewhere. */
  redirectedFrom: string | undefined;
  /** Requests that the page may be waiting for. Streams, beacons and polling are left out. */
  pending: RequestNote[];
  failed: (RequestNote & { failure: string; status: number })[];
  /** `failed` may lack some, since the driver has lost track of the page's requests. */
  hasGap?: boolean | undefined;
  /** The page has had an uncaught error. Asking for the errors themselves costs a round trip. */
  hasThrown: boolean;
}

export interface RequestNote {
  /** Such as `GET /api/orders`. */
  line: string;
  /** The same for the same request in another run. */
  shape: string;
  /** The same for each round of a poll: it leaves out the values in the query that count or name a session. */
  kind: string;
  /** Its response has begun. It is a stream, or has only just brought what it was for. */
  isAnswered?: boolean;
  /** It fetches the page's own documents, scripts or data. */
  essential: boolean;
}
