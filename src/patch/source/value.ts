import type { Node } from '@babel/types';
import type { SourceLocation } from '../../events/link.js';
import type { Call } from '../../syntax/nodes.js';
import type { At } from './source-file.js';
import type { Sources } from './sources.js';

/** An expression, class or module, with what is known about the calls that led to it. */
export interface Value extends At {
  context: Context;
  /** What it varies with: the functions whose parameters it came through, and the places where it is one of several. */
  needs: Node[];
}

export interface Context {
  sources: Sources;
  /** The run's stack frames above this code, innermost first. */
  callers: SourceLocation[];
  /** The calls that are being read, as `rowOf('Bo')` is in `locator(rowOf('Bo'))`. */
  calls: Map<Node, Value & At<Call>>;
  /** Every frame of the step, in any order. Their files and what those import are the code that can matter. */
  sites: SourceLocation[];
  /** Subclasses are not followed, nor the parameters of functions other than those in `calls`. */
  isShallow?: boolean;
  /** How many calls that had already returned were passed on the way here. */
  hops?: number;
}

export function valueAt(at: At, sources: Sources, callers: SourceLocation[] = [], sites = callers): Value {
  return { ...at, context: { sources, callers, sites, calls: new Map() }, needs: [] };
}

/** The same value, to be followed only as far as the declarations tell. That is quick, and cannot go in circles. */
export function shallow(value: Value): Value {
  return { ...value, context: { ...value.context, isShallow: true } };
}

export function moveTo(value: Value, node: Node | null | undefined): Value[] {
  return node ? [{ ...value, node }] : [];
}

/** The distinct values, which vary with `cause` if there are several. */
export function oneOf(values: Value[], cause: Node): Value[] {
  const seen = new Set<Node>();
  const distinct = values.filter(({ node }) => !seen.has(node) && seen.add(node));
  return distinct.length > 1 ? varying(distinct, cause) : distinct;
}

export function varying(values: Value[], cause: Node): Value[] {
  return values.map((value) => ({ ...value, needs: [...value.needs, cause] }));
}
