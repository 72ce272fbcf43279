import { LIMITS } from '../portable/limits.js';
import { quoted } from '../portable/text.js';
import { USUAL_TEST_ID } from '../portable/tokens.js';
import type { Capture, Facts, Markup, Packed, PageFacts, Skeleton } from '../snapshot/facts.js';
import { hasWords, sameText } from './text/words.js';

/** An element as it was seen, on the green run or now. */
export interface SeenElement extends Facts {
  /** Its ancestors, nearest first. */
  lineage: Markup[];
}

/** What a locator found on a green run. */
export interface ElementRecord {
  /** One element, or the first items of a list. */
  targets: [SeenElement, ...SeenElement[]];
  count: number;
  /** Look-alikes that existed then as other elements. */
  rivals: SeenElement[];
  known: string[];
  required: string[];
  page: PageFacts;
  /** Reads the skeleton of its page, which a record of format 1 does not have. */
  skeleton(): Skeleton | undefined;
  /** The index in that skeleton of each target, and then of each rival. */
  nodes: number[];
  /** Its step takes the first match, and there were more. So the locator says where it stands. */
  wasFirstOfSeveral?: true | undefined;
  /** There was no green run, and this holds only what the locator says. */
  isPartial?: true;
}

export function toRecord(
  capture: Capture,
  testIdAttributes: readonly string[],
  skeleton: ElementRecord['skeleton'] = () => undefined,
): ElementRecord {
  const { count, known, required, page, nodes = [] } = capture;
  const rivals = withLineage(capture, testIdAttributes);
  const targets = rivals.splice(0, capture.targets) as ElementRecord['targets'];
  return { targets, rivals, count, known, required, page, skeleton, nodes };
}

export function withLineage(
  packed: Packed,
  testIdAttributes: readonly string[],
  depth = LIMITS.lineage,
): SeenElement[] {
  const testIdNameOf = ({ attrs }: Markup): string | undefined =>
    testIdAttributes.find((name) => name in attrs) ?? Object.keys(attrs).find((name) => USUAL_TEST_ID.test(name));
  // A spread with more properties after it gives each copy a shape of its own, and all that reads them is then slow.
  const lineages: Markup[][] = [];
  for (const ancestor of packed.ancestors) {
    const named = Object.assign({}, ancestor, { testIdName: testIdNameOf(ancestor) });
    lineages.push([named, ...(lineages[ancestor.up] ?? []).slice(0, depth - 1)]);
  }
  return packed.elements.map((element) =>
    Object.assign({}, element, { testIdName: testIdNameOf(element), lineage: lineages[element.up] ?? [] }),
  );
}

/** Whether one holds the other. A link and the span in it are one thing, not two candidates. */
export const areNested = (a: SeenElement, b: SeenElement): boolean => isInside(a, b.ref) || isInside(b, a.ref);

export const isInside = (element: SeenElement, ref: number): boolean =>
  element.lineage.some((step) => step.ref === ref);

/** What a person would call it. */
export const titleOf = (element: Facts): string => element.name || element.text;

/** It is in a row that has words of its own, by which it can be told from the next. */
export const isInNamedRow = ({ context: { item } }: SeenElement): boolean =>
  item?.row === true && item.keys.some((key) => /\p{L}/u.test(key));

export const questionAround = ({ before, context: { dialog, heading, item } }: SeenElement): string | undefined =>
  [dialog, heading, before, ...(item?.texts ?? [])].find((text) => /[?？؟]$/.test(text));

/** A text for screen readers alone is drawn as one pixel. */
export const isSeen = ({ visible, box: [, , width, height] }: Facts): boolean => visible && width * height > 1;

export const isField = ({ kind }: Facts): boolean => kind !== 'control' && kind !== 'content' && kind !== 'frame';

/** Whether an attribute holds test ids: by the project's `testIdAttribute`, or by a widespread custom. */
export const isTestId = (name: string, { testIdAttributes }: { testIdAttributes: readonly string[] }): boolean =>
  USUAL_TEST_ID.test(name) || testIdAttributes.includes(name);

/** The same, as far as an element shows. */
export const isTestIdOf = (name: string, { testIdName }: Markup): boolean =>
  USUAL_TEST_ID.test(name) || name === testIdName;

export const testIdOf = ({ attrs, testIdName }: Markup): string => (testIdName && attrs[testIdName]) || '';

/** Such as `div#menu` or `button.primary`. */
export const describeMarkup = ({ tag, attrs, classes }: Markup): string =>
  `${tag}${
    attrs.id
      ? `#${attrs.id}`
      : classes
          .slice(0, 2)
          .map((name) => `.${name}`)
          .join('')
  }`;

/** Such as `button#save "Save changes" under "Edit profile"`. `accept` stores this form, so it must not change. */
export function describeElement(element: Facts): string {
  const title = titleOf(element);
  return [describeMarkup(element), title && quoted(title), describeContext(element)].filter(Boolean).join(' ');
}

export function describeContext({ label, name, context: { item, heading, dialog } }: Facts): string {
  const [key] = item?.row ? item.keys : [];
  return [
    label && label !== name && `labelled ${quoted(label)}`,
    key && key !== heading && `in the row ${quoted(key)}`,
    heading && heading !== dialog && `under ${quoted(heading)}`,
    dialog && (dialog === 'dialog' ? 'in a dialog' : `in the dialog ${quoted(dialog)}`),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Whether both are called the same, but for case, spacing and punctuation. */
export function hasSameName(a: Facts, b: Facts): boolean {
  if (isField(a)) return sameText(a.name, b.name) || sameText(a.name, b.label);
  const bothShowText = hasWords(a.text) && hasWords(b.text);
  if (!bothShowText) return sameText(titleOf(a), titleOf(b));
  // "Edit" on every row is called otherwise when its label goes from "Edit Amara" to "Edit Dee".
  const bothLabelled = a.kind === 'control' && [a, b].every(({ name, text }) => name !== '' && name !== text);
  return sameText(a.text, b.text) && (!bothLabelled || sameText(a.name, b.name));
}

/** Assistive technology is kept from all that these elements hold. */
export const isOutOfReach = (line: Markup[]): boolean =>
  line.some(({ attrs }) => attrs['aria-hidden'] === 'true' || 'inert' in attrs);

export const opensListbox = ({ kind, role, attrs }: Facts): boolean =>
  kind !== 'select' && (role === 'combobox' || attrs['aria-haspopup'] === 'listbox');

export const opensMenu = ({ attrs }: Markup): boolean =>
  /^(true|menu)$/.test(attrs['aria-haspopup'] ?? '') && attrs['aria-expanded'] !== 'true';

export const isUsable = ({ visible, enabled, behindDialog }: Facts): boolean => visible && enabled && !behindDialog;

export const isRow = ({ role }: Markup): boolean => /^(listitem|row|article)$/.test(role);

/** The element and its ancestors, nearest first. */
export const lineOf = (element: SeenElement): Markup[] => [element, ...element.lineage];

/** The control that an element is merely the inside of, or else the element itself. */
export const controlOf = (element: SeenElement): Markup => element.lineage[element.host - 1] ?? element;
