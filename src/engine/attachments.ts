// What a finding carries beside its words: a screenshot, sketches of its elements, and the saved page.
import type { Mark } from '../driver/capabilities.js';
import type { Diagnosis, Screenshot, Sketch } from '../events/finding.js';
import { isField, titleOf } from '../match/element-record.js';
import type { Facts } from '../snapshot/facts.js';
import { frameOf } from './detector.js';
import type { StepContext } from './step.js';

const LARGEST_PAGE = 2_000_000; // Characters. A larger page is not worth its place in the event log.

/** A screenshot for the report, with the element `ref` outlined, unless screenshots are off or the test has had enough. */
export async function screenshotOf(context: StepContext, ref: number | undefined): Promise<Screenshot | undefined> {
  return context.test.mayTakeScreenshot() ? takeScreenshot(context, ref === undefined ? [] : [{ ref }]) : undefined;
}

export async function takeScreenshot({ driver, test }: StepContext, marks: Mark[]): Promise<Screenshot | undefined> {
  const taken = await driver.screenshots?.take(marks, test.typed.masks);
  if (taken) test.typed.noteScreenshot(taken.picture, taken.unmasked);
  return taken?.picture;
}

/** The page and the record, for `corpus add`, if the option `savePages` asks for them. */
export async function savedCaseOf(context: StepContext, selector: string): Promise<Diagnosis['savedCase']> {
  const { driver, test, key } = context;
  const html = test.settings.savePages ? await driver.html?.save(frameOf({ driver, selector }), []) : undefined;
  if (!html || html.length > LARGEST_PAGE) return undefined;
  const capture = test.records.find(key)?.capture;
  return { html, ...(capture && { record: test.typed.stringify(capture) }) };
}

/** An element and the words around it, from which the report draws it when there is no screenshot. */
export function sketchOf(element: Facts): Sketch {
  const { kind, attrs, label, before, after, context } = element;
  const heading = context.heading || context.dialog;
  const lead = (isField(element) && label) || before;
  const text = isField(element) ? (attrs.placeholder ?? '') : element.text || titleOf(element);
  return { kind, text, heading, before: lead === heading ? '' : lead, after: after === lead ? '' : after };
}
