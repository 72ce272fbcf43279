// What a driver may be able to do besides giving a snapshot and acting. The engine works without any of these.
import type { Screenshot } from '../events/finding.js';
import type { Unit } from '../selector/locator.js';
import type { Markup, Survey } from '../snapshot/facts.js';
import type { Driver, FramePath, Ref, Target } from './driver.js';
import type { ConfirmRequest } from './look.js';
import type { Outline, SentRequest } from './outline.js';

export interface Capabilities {
  readonly shortcuts?: Shortcuts;
  readonly network?: { activity(): NetworkActivity };
  readonly errors?: Errors;
  readonly mutations?: { status(frame: FramePath, after?: Cursor): Promise<Status | undefined> };
  readonly effects?: Effects;
  readonly layers?: Layers;
  readonly disclosures?: Disclosures;
  readonly forms?: Forms;
  readonly scrolling?: Scrolling;
  readonly screenshots?: Screenshots;
  readonly keyboard?: { pressEscape(): Promise<void> };
  readonly pointer?: { moveAway(): Promise<void> };
  readonly requests?: Requests;
  readonly browserDialogs?: { acceptNext(): void };
  readonly navigation?: { open(url: string): Promise<void>; goBack(): Promise<void> };
  readonly storage?: Storage;
  readonly html?: Html;
  readonly frames?: Frames;
}

/** Answers that a snapshot would give too, at a cost that does not grow with the page. */
export interface Shortcuts {
  /** A selector's first match, with its page. For a frame, the page alone. */
  describe(what: string | FramePath): Promise<Survey | undefined>;
  /** Whether the element with this fingerprint is still there, unchanged. It runs no selector. */
  confirm(frame: FramePath, request: ConfirmRequest): Promise<boolean | undefined>;
}

export interface Errors {
  /** Whether the page has had an uncaught error. Unlike `read`, this costs no round trip. */
  hasThrown(): boolean;
  read(): Promise<PageErrors>;
}

/** What a page shows of the effects of actions. Its events reach a test's timeline by another way. */
export interface Effects {
  /** Whether the events include the methods of requests, and uncaught errors. */
  seesRequests(): boolean;
  /** Only where outlines are too slow to make in every run: whether they are being made. */
  isWatching?(): boolean;
  /** Has the page outlined: a frame, or the one around a selector's element, which is about to be acted on. */
  read(what: string | FramePath, options: { isWhole: boolean }): Promise<void>;
  /** The outlines since this was last asked. A look at the element of an action makes one too. */
  take(): Outline[];
}

/** Keeps requests from leaving the browser. */
export interface Requests {
  /** From now on a request of this browser session is sent only if the guard allows it, until that is replaced. */
  guard(allows: RequestGuard): Promise<void>;
}

/** `isOwn`: the request goes to the app's own site and is no beacon, so a baseline would have it. */
export type RequestGuard = (request: SentRequest, isOwn: boolean) => Promise<boolean>;

/** Knows what is drawn on top at a point of the screen. */
export interface Layers {
  over(target: Target): Promise<Layer | undefined>;
  /** The open dialog, for a driver that cannot see what lies under one. */
  alone?(): Promise<Layer | undefined>;
  /** The whole of a frame that is itself a layer. */
  ofFrame?(frame: FramePath): Promise<Layer | undefined>;
  /** The wrapper that takes an input's clicks, because it draws its own text over the input. */
  wrapperToTouch?(frame: FramePath, ref: Ref): Promise<Ref | undefined>;
  /** The outermost component whose only control is `ref`. One that holds any of the `scopes` is passed over. */
  hostToTouch?(frame: FramePath, ref: Ref, scopes: Ref[]): Promise<Ref | undefined>;
}

export interface Disclosures {
  /** The controls of the closed disclosures that hold an element, outermost first. */
  around(target: Target): Promise<Disclosure[] | undefined>;
}

export interface Forms {
  /** The form that keeps the selector's element disabled, or that rejected the last submit. The selector may be empty. */
  blocked(selector: string): Promise<BlockedForm | undefined>;
  /** The value of the field that has the focus. It is only read in order to be hidden. */
  focusedValue(): Promise<string | undefined>;
}

export interface Scrolling {
  /** The largest containers first, then the page. */
  scrollers(frame: FramePath): Promise<Scroller[] | undefined>;
  /** Gives the position that was reached. */
  scrollTo(frame: FramePath, scroller: Scroller, position: number): Promise<number | undefined>;
}

export interface Screenshots {
  /** The viewport, with fields, typed values and secrets masked, and these elements outlined. */
  take(marks: Mark[], masking: Masking): Promise<MaskedScreenshot | undefined>;
}

export interface Storage {
  /** What the app has stored, by name. It is only read in order to be hidden. */
  values(): Promise<[name: string, value: string][] | undefined>;
}

export interface Html {
  /** The page without scripts, styles or field values. Each element in `refs` carries its ref in `data-heal-ref`. */
  save(frame: FramePath, refs: Ref[]): Promise<string | undefined>;
  /** A selector of last resort, which rests on the element's position. */
  cssPath(frame: FramePath, ref: Ref): Promise<Unit[] | undefined>;
}

/** For a dialect in which a locator may leave its frame open. */
export interface Frames {
  /** The same driver, but every frame that it is asked about goes through `find` first. */
  redirect(find: (frame: FramePath) => Promise<FramePath | undefined>): Driver;
}

/** Every address here is free of queries and tokens. */
export interface NetworkActivity {
  /** The HTTP status of the current document. */
  status: number | undefined;
  /** The address that was asked for, if the page was then sent elsewhere. */
  redirectedFrom: string | undefined;
  /** Requests that the page may be waiting for. Streams, beacons and polling are left out. */
  pending: RequestNote[];
  failed: (RequestNote & { failure: string; status: number })[];
  /** `failed` may lack some, since the driver has lost track of the page's requests. */
  hasGap?: boolean | undefined;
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

/** The first line of each error of the current document. */
export interface PageErrors {
  uncaught: string[];
  console: string[];
}

export interface Status {
  /** Where the list of changes ends. */
  cursor: Cursor;
  /** A digest for each kind of change to the page's elements. A ticker makes the same kind again and again. */
  changes: string[];
  isLoading: boolean;
  indicators: Indicator[];
}

export interface Cursor {
  document: number;
  change: number;
}

/** A sign on the page that it is still working, such as a spinner. */
export interface Indicator {
  text: string;
  /** A digest of its words, which is the same in every run and outlasts a change of its markup. */
  kind: string;
}

/** Something that lies over an element. */
export interface Layer {
  markup: Markup;
  text: string;
  /** Its text outside controls. */
  prose: string;
  /** Its first heading, or else its first sentence. */
  title: string;
  /** The ids, classes, roles and names of the elements around all of its prose, which often say what it is. */
  hints: string;
  /** The same for every element that holds any of its prose. */
  tones: string;
  controls: LayerControl[];
  /** Its frames, by their indexes among all frames of the document. */
  frames: number[];
  fields: number;
  /** A user could see that it is there. */
  painted: boolean;
  /** The pointer is on it. */
  hovered: boolean;
  /** The test has acted on something in it. */
  used: boolean;
  /** The covered element is itself in a dialog or menu, which Escape might close. */
  coversPopup: boolean;
  /** In it the system asks for a permission. */
  asksPermission?: boolean | undefined;
}

export interface LayerControl extends Markup {
  name: string;
  icon: string;
}

export interface Disclosure {
  ref: number;
  name: string;
  /** The test has clicked it already, so it should be open. */
  used: boolean;
}

/** A form that will not be sent. */
export interface BlockedForm {
  /** `disabled`: the step's own element is off. `rejected`: validation stopped the test's latest submit. */
  by: 'disabled' | 'rejected';
  /** The button that was clicked, or the field in which Enter was pressed. */
  submit: { ref: number; isButton: boolean };
  fields: FormField[];
}

export interface FormField {
  ref: number;
  label: string;
  type: string;
  /** Its id, name and autocomplete hint. */
  hints: string;
  empty: boolean;
  /** Why it blocks the form, if it does. */
  problem?: 'required' | 'invalid';
  min: string;
}

export interface Scroller extends Markup {
  axis: 'top' | 'left';
  position: number;
  /** How much of it shows at once. */
  window: number;
}

/** An element to outline in a screenshot, and the number to write beside it. */
export interface Mark {
  ref: number;
  number?: number;
}

/** Says which of the texts in view are to be masked. */
export type Masking = (texts: string[]) => boolean[];

export interface MaskedScreenshot {
  picture: Screenshot;
  /** The text that can be read in it. */
  unmasked: string;
}
