/** What can be done with an element. `control` is a button, link, tab, option or the like. */
export type Kind = 'field' | 'select' | 'toggle' | 'file' | 'control' | 'frame' | 'content';

export type Box = [left: number, top: number, width: number, height: number];

export interface Markup {
  /** Names the element for as long as its document lives. */
  ref: number;
  tag: string;
  role: string;
  /** Without `class`, `style`, handlers, field values and the queries of addresses. */
  attrs: Record<string, string>;
  classes: string[];
  /** For a container: its own name or heading, or else the text before it. Older records have none. */
  caption?: string;
  /** Which of its attributes is its test id. The page does not know, so `withLineage` adds it. */
  testIdName?: string;
}

export interface Facts extends Markup {
  kind: Kind;
  /** The accessible name of a control or field; for content, only one that is given explicitly. */
  name: string;
  text: string;
  /** The text that captions it: a label, a term, a column header. */
  label: string;
  /** A field's label is tied to it, so that assistive technology reads it out. */
  hasLabel?: boolean;
  /** The words of the pictures inside it. */
  icon: string;
  /** A digest of its icon: the strokes, or else a glyph, a sprite or an image's name. Older records have none. */
  drawing?: string;
  /** The colour of its text or picture, and its own background. Each is `#rrggbb`, or empty if it is transparent. */
  colours?: [ink: string, ground: string];
  /** The kinds of visible things in it, sorted: `control`, `field`, `picture`, `text`. Older records have none. */
  parts?: string[];
  /** For a toggle that is hidden from users: the ref of the visible part that they touch. */
  touchedAt?: number;
  /** How many levels up the control is that it is merely the inside of; 0 if there is none. */
  host: number;
  options?: string[];
  context: Context;
  /** The nearest texts in reading order. */
  before: string;
  after: string;
  /** On the page, wherever that is scrolled to. */
  box: Box;
  visible: boolean;
  enabled: boolean;
  editable: boolean;
  clickable: boolean;
  submits: boolean;
  /** It is a link to another origin, or is inside one. Older records do not say. */
  leavesSite?: true;
  focused: boolean;
  behindDialog: boolean;
  /** An earlier step of the test acted on it. */
  used: boolean;
}

export interface Context {
  /** The nearest heading, legend or group name above it. */
  heading: string;
  /** The name of the dialog that holds it, `dialog` for one with no name, or empty. */
  dialog: string;
  /** `header`, `footer`, `nav`, `aside`, `main`, or empty. */
  landmark: string;
  /** The header of its column, if it is in a table's cell. Older records have none. */
  column?: string;
  item?: Item;
  /** Its place, or its row's, among like siblings: the index, and how many there are. */
  rank: [number, number];
}

/** The row, card or small block around an element. */
export interface Item {
  /** One of a list's rows or cards, rather than just the nearest block with text. */
  row: boolean;
  /** Its tag and first class. */
  shape: string;
  texts: string[];
  /** The first texts that the rows beside it do not share. */
  keys: string[];
}

export interface PageFacts {
  title: string;
  /** The shape of the document's own address, which in a frame is not the page's. Older records have none. */
  address?: string;
  /** The visible headings, with the main one first. */
  headings: string[];
  asksForPassword: boolean;
  /** A digest of the page's base text colour, background and font. Older records have none. */
  theme?: string;
}

/** Elements with their ancestors. `up` is the parent's index in `ancestors`, or -1. */
export interface Packed {
  ancestors: (Markup & { up: number })[];
  elements: (Facts & { up: number })[];
}

/**
 * One rendered element in a skeleton. Each text is a list with spaces between its entries:
 * - `names`: its tag, `#id`, `.class`, `@test-id` and `[attribute`, as they are written
 * - `words`: digests of its own text and its labels
 * - `keys`: digests of its attributes' values, and of its strokes if it is a drawing
 */
export type SkeletonNode = [depth: number, names: string, words: string, keys: string];

/** The structure of a page in document order, with none of its texts. */
export type Skeleton = SkeletonNode[];

/** What a locator found: the first `targets` elements are its matches, and the rest are their look-alikes. */
export interface Capture extends Packed {
  targets: number;
  /** How many it matched, which may be more than were kept. */
  count: number;
  /** The names of other elements of the same kind. */
  known: string[];
  /** The names of the required fields in its form. */
  required: string[];
  page: PageFacts;
  /** The index of each element in the skeleton of its page, or -1. Older records have none. */
  nodes?: number[];
}

export interface Survey extends Packed {
  page: PageFacts;
}

export interface WholePage extends Survey {
  skeleton: Skeleton;
  /** The `ref` of each node of the skeleton. */
  refs: number[];
}
