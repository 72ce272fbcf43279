import type { Capture, Skeleton } from '../snapshot/facts.js';
import type { SkeletonTexts } from '../snapshot/skeleton.js';

/** What a selector finds at one moment. */
export interface Look {
  count: number;
  /** Of the first match. */
  ref?: number;
  visible: boolean;
  checked?: boolean;
  /** It is a button that Playwright would certainly wait for. */
  disabled?: boolean;
  /** It is an input under a text of its own component, which a click would not get through. */
  veiled?: boolean;
  fingerprint: string;
  /** Present when it was asked for and the fingerprint is not the known one. */
  capture?: Capture;
  /** Comes with the capture. */
  skeleton?: SkeletonOffer;
  /** So do the kinds of the busy indicators that show. */
  indicators?: string[];
}

export interface LookRequest {
  /** The fingerprint that needs no new capture; `undefined` captures nothing. */
  unless?: string;
  /** The step takes all the matches, not only the first. */
  list?: boolean;
  act?: Act;
  /** The id of a skeleton that need not be sent again. */
  skeleton?: number;
}

export interface ConfirmRequest {
  fingerprint: string;
  act?: Act;
  onlyVisible: boolean;
}

/** What a step is about to do to its element. */
export type Act = 'click' | 'enter' | 'hover' | 'other';

/** The skeleton that a capture refers to. `nodes` is left out if the asker has them already. */
export interface SkeletonOffer {
  id: number;
  nodes?: Skeleton;
  /** Comes with the nodes: the texts that may hold a short code, each with its digest. */
  texts?: SkeletonTexts;
}
