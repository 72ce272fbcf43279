import type { Dialect, Unit } from '../selector/locator.js';
import type { Snapshot, TooLarge } from '../snapshot/snapshot.js';
import type { Capabilities } from './capabilities.js';
import type { Look, LookRequest } from './look.js';

/**
 * All that the engine knows of a browser or a device: what every driver does, and the capabilities that it declares.
 * A question gives `undefined` if the page cannot answer just now, as during a navigation.
 */
export interface Driver extends Capabilities {
  readonly dialect: Dialect;
  /** Its selectors find only visible elements. */
  readonly seesOnlyVisible: boolean;
  /** Every element of a frame, as data. */
  snapshot(frame: FramePath): Promise<Snapshot | TooLarge | undefined>;
  /** What each selector finds. A scope is the start of a longer selector, and so never has to be visible. */
  resolve(selectors: string[], options?: { asScopes: boolean }): Promise<(Ref[] | undefined)[]>;
  /** Acts as a user would: with every actionability check, and never by force. Throws if that fails. */
  act(frame: FramePath, ref: Ref, gesture: Gesture): Promise<void>;
  /** What one selector finds, with a record of it if that is asked for. Every green step may call this. */
  look(selector: string, request?: LookRequest): Promise<Look | undefined>;
  /** Cheaper than a look, the first of which costs a document some 30 ms. */
  count(selector: string): Promise<number | undefined>;
  /** Waits a while for a match that is attached or visible, and gives `false` if none has come. `round` counts the waits. */
  waitFor(selector: string, state: 'attached' | 'visible', round: number): Promise<boolean>;
  /** The selector for a locator that is written as in a test, or is a selector already. Throws if it is neither. */
  selectorFor(locator: string): Promise<string>;
  location(): PageLocation;
  isClosed(): boolean;
}

/** The units that lead into a frame; none for the step's own. */
export type FramePath = readonly Unit[];

/** Names an element of one frame, for as long as its document lives. */
export type Ref = number;

/** A selector's first match, or an element that is known already. */
export type Target = string | { frame: FramePath; ref: Ref };

export type Gesture =
  | { type: 'click' | 'hover' | 'press-enter' | 'choose-first' }
  /** `type` empties the field and presses the keys one by one. */
  | { type: 'fill' | 'type'; value: string };

export interface PageLocation {
  /** The shape of the current address, without queries and tokens. */
  page: string;
  /** Counts the documents that the page has shown. */
  documents: number;
}
