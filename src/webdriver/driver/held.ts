/** An element or a shadow root that the test holds. */
export interface Held<Handle extends object = object> {
  /** How the test came by it, as written. It ends in the mark `held`. */
  selector: string;
  /** The same with its heals, to find it again in another document. */
  path: string;
  /** What its framework knows it by. */
  handle: Handle;
}
