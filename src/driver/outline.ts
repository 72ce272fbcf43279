/** What a document shows at one moment, and what has changed since its last outline. */
export interface Outline {
  /** Tells this document from any other. */
  document: number;
  /** Set by the driver: the same for every top document of one tab, and `undefined` in a frame. */
  tab?: unknown;
  isTop: boolean;
  /** The shape of its address. */
  address: string;
  /** In a native app, which has no addresses: it shows another screen than at the last outline. */
  isNewScreen?: boolean;
  /** Those that show. A dialog's text is its title. */
  dialogs: Shown[];
  notices: Shown[];
  headings: string[];
  /** The texts that notices have had since the last outline, whether or not they showed. */
  passing: string[];
  /** `words` if lines of text came, went or moved; `numbers` if only their digits changed. */
  textChange?: 'words' | 'numbers' | undefined;
  /** The first of the lines of text that came, and that went. */
  came: string[];
  went: string[];
  /** `reaction` if the markup changed while a click or an entry was being handled. */
  mutation?: 'reaction' | 'other' | undefined;
  /** The refs of the fields that have lost what the test entered. */
  lostEntries: number[];
  /** Those that have left the page with it. One that is built anew may or may not have its entry. */
  removedFields: number[];
  /** The last switches that were acted on, by their refs: whether each is on now. */
  switches: Record<number, boolean | undefined>;
  /** The element that is about to be acted on. */
  target?: ActionTarget | undefined;
  /** Only in a whole outline: every line of text. */
  lines?: string[] | undefined;
}

/** A dialog or a notice. */
export interface Shown {
  text: string;
  /** Its markup says that it reports an error. */
  isError: boolean;
  /** It showed at the last outline too, perhaps with another text. */
  isStanding: boolean;
}

export interface ActionTarget {
  ref: number;
  words: string;
  /** For a field: the name under which a form would send it. */
  field: string;
  /** For a checkbox, a switch or a toggle button. */
  isOn: boolean | undefined;
  /** Its words did not show when the test first acted at this address. */
  isRevealed: boolean;
}

/** Something that a page has done, as a driver tells it. `id` names a request. */
export type PageEvent =
  | { type: 'request'; id: unknown; request: SentRequest }
  /** `status` is 0 for a request that failed on its way, and `undefined` for one that was called off. */
  | { type: 'answer'; id: unknown; status: number | undefined }
  /** `line` is such as `DELETE /api/orders/*`. */
  | { type: 'stopped'; line: string }
  | { type: 'error'; message: string }
  | { type: 'popup'; url: string }
  | { type: 'download'; file: string }
  /** A dialog of the browser's own, such as that of `confirm()`. */
  | { type: 'prompt'; message: string };

/** A request of the app's own. */
export interface SentRequest {
  /** Empty if the driver cannot see it. */
  method: string;
  url: string;
  /** Such as `document`, `script` or `fetch`. */
  type: string;
  /** Left out if the driver cannot see it. */
  body?: { text: string; contentType: string } | undefined;
}
