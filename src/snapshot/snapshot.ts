import type { Box, Kind, PageFacts } from './facts.js';

/**
 * One frame of a page or one screen of an app, as plain data. It says only what each element is by itself. Rows,
 * headings, labels and rivals are worked out from it, in the same way for every driver.
 */
export interface Snapshot extends Pick<PageFacts, 'title' | 'address' | 'theme'> {
  /** The tree in reading order: the root first, and each element followed by all that is in it. */
  nodes: (SnapshotElement | SnapshotText)[];
  /** The ref of the dialog that blocks the rest of the page, if one is open. */
  modal?: number;
}

/** What a driver gives in place of a snapshot that would be too large to read. */
export interface TooLarge {
  tooMany: number;
}

interface SnapshotNode {
  /** The index of its parent in `nodes`, or -1 for the root. */
  parent: number;
  /** It belongs to its parent's private tree, such as a shadow root. These come before the other children. */
  isInner?: boolean;
}

/** A text that is not blank. What a user has entered is never one. */
export interface SnapshotText extends SnapshotNode {
  text: string;
  /** An icon font draws it as one glyph. */
  isGlyph?: boolean;
}

export interface SnapshotElement extends SnapshotNode, Traits {
  /** Hooks: its `id`, its test id and other attributes. No field values, secrets or queries. */
  attrs?: Record<string, string>;
  classes?: string[];
  /** The role that its type of widget has by itself, if that is not `role`. See `roles.ts`. */
  nativeRole?: string;
  box?: Box;
  states?: State[];
  /** The refs of the elements whose texts are its name, its label, and its hint or error. */
  namedBy?: number[];
  labelledBy?: number;
  describedBy?: number[];
  /** The indexes of the nodes that it shows in place of its children. */
  shows?: number[];
}

/** The fields that an element has in the same form in a snapshot and in a live tree. */
export interface Traits {
  /** Names the element for as long as its document lives. */
  readonly ref: number;
  /** Its type of widget, in the platform's own words. It is compared and written, but never interpreted. */
  readonly tag: string;
  /** Its ARIA role, or empty. */
  readonly role: string;
  readonly kind: Kind;
  /** A heading's level. */
  readonly level?: number;
  /** The name that the app gave it outright, such as an `aria-label` or a content description. */
  readonly name?: string;
  /** Its name when it has no other: a tooltip or a placeholder. */
  readonly fallbackName?: string;
  /** The text that stands for a picture. */
  readonly alt?: string;
  /** For what may be an icon: the words of its classes and its file name. */
  readonly icon?: string;
  /** For a vector drawing: a digest of its strokes, or empty if it has none of its own. */
  readonly strokes?: string;
  /** For any other picture: a digest of what identifies it, such as a file name or a glyph. */
  readonly image?: string;
  /** The colour of its own text or picture, and of its own background, as `#rrggbb`. */
  readonly ink?: string;
  readonly ground?: string;
  /** The texts of a select's options. */
  readonly options?: string[];
}

export type State =
  /** It takes no part in the layout. */
  | 'unrendered'
  /** It is unrendered, or has no size. */
  | 'invisible'
  /** A toggle that has a box, but is clipped away or lies out of the pointer's reach. */
  | 'concealed'
  | 'disabled'
  | 'editable'
  | 'required'
  | 'focused'
  /** Content that reacts to a click, or looks as if it did. */
  | 'clickable'
  /** A click on it submits a form. */
  | 'submits'
  /** A link to another site. */
  | 'external'
  | 'password'
  /** An earlier step of the test acted on it. */
  | 'used'
  /** A label that belongs to a field. */
  | 'tied'
  /** A button that leaves its role, and often its name, to the element around it. */
  | 'delegates'
  /** The texts in it are not read: they are a user's input, or code. */
  | 'silent'
  /** It is no candidate for a heal, such as a script or one stroke of an icon. */
  | 'unlisted';
