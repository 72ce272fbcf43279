import { relative, sep } from 'node:path';

/** One call in the making of a locator: `locator`, `getByRole`, `filter`, `nth`, `frameLocator`, `contentFrame`, …. */
export interface Link {
  /** For a selector method of a page or frame, such as `page.click('#a')`, the name of that method. */
  method: string;
  /**
   * The whole selector after this call. It starts with the selector of the link before, so the rest is what this
   * call added. `internal:control=enter-frame` is added by the first call on a frame locator.
   */
  selector: string;
  /** The user's frames at the call, innermost first. The first points at the method's name. */
  stack: SourceLocation[];
  /** The chains of locators that were passed to it: `has`, `hasNot`, `and`, `or`, `locator(other)`. */
  inner?: Link[][];
}

export interface SourceLocation {
  /** Relative to the Playwright config's folder, with forward slashes. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
}

/** A relative path as events, reports and patches hold it: with forward slashes on every system. */
export const pathFrom = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');

/** Every frame of the calls in a chain. */
export const sitesOf = (chain: Link[]): SourceLocation[] =>
  chain.flatMap(({ stack, inner = [] }) => [...stack, ...inner.flatMap(sitesOf)]);
