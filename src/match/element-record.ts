import type { Capture, Facts, Markup, Packed, PageFacts } from '../dom/facts.js';
import { isTestId } from './test-id.js';

/** An element as it was seen, on the green run or now. */
export interface Sighting extends Facts {
  /** Its ancestors, nearest first. */
  lineage: Markup[];
}

/** What a locator found on a green run. */
export interface ElementRecord {
  /** One element, or the first items of a list. */
  targets: [Sighting, ...Sighting[]];
  count: number;
  /** Look-alikes that existed then as other elements. */
  rivals: Sighting[];
  known: string[];
  required: string[];
  page: PageFacts;
}

export function toRecord(capture: Capture, testIdAttributes: readonly string[]): ElementRecord {
  const { targets, count, known, required, page } = capture;
  const all = unpack(capture, testIdAttributes);
  return {
    targets: all.slice(0, targets) as ElementRecord['targets'],
    rivals: all.slice(targets),
    count,
    known,
    required,
    page,
  };
}

export function unpack({ ancestors, elements }: Packed, testIdAttributes: readonly string[], depth = 24): Sighting[] {
  const named = <Element extends Markup>(markup: Element): Element => {
    const names = [...testIdAttributes.filter((name) => name in markup.attrs), ...Object.keys(markup.attrs)];
    return { ...markup, testIdName: names.find((name) => isTestId(name, { testIdAttributes })) };
  };
  const lineages: Markup[][] = [];
  for (const ancestor of ancestors)
    lineages.push([named(ancestor), ...(lineages[ancestor.up] ?? []).slice(0, depth - 1)]);
  return elements.map((element) => ({ ...named(element), lineage: lineages[element.up] ?? [] }));
}

/** Whether one holds the other. A link and the span in it are one thing, not two candidates. */
export const areNested = (a: Sighting, b: Sighting): boolean => isInside(a, b.ref) || isInside(b, a.ref);

export const isInside = (element: Sighting, ref: number): boolean => element.lineage.some((step) => step.ref === ref);

/** What two elements say, for comparing them. A container may gain or lose a label, so content goes by its text. */
export const wordingsOf = (a: Facts, b: Facts): [string, string] =>
  a.kind === 'content' && b.kind === 'content' && a.text && b.text && !(a.name && b.name)
    ? [a.text, b.text]
    : [titleOf(a), titleOf(b)];

/** What a person would call it. */
export const titleOf = (element: Facts): string => element.name || element.text;

/** It is in a row that has words of its own, by which it can be told from the next. */
export const isInNamedRow = ({ context: { item } }: Sighting): boolean =>
  item?.row === true && item.keys.some((key) => /\p{L}/u.test(key));

export const questionAround = ({ before, context: { dialog, heading, item } }: Sighting): string | undefined =>
  [dialog, heading, before, ...(item?.texts ?? [])].find((text) => /[?？؟]$/.test(text));
