import type { Mark } from '../driver/capabilities.js';
import type { Diagnosis, Picture } from '../events/finding.js';
import { frameOf } from './detector.js';
import type { StepContext } from './step.js';

const LARGEST_PAGE = 2_000_000; // Characters. A larger page is not worth its place in the event log.

/** A picture for the report, with the element `ref` outlined, unless pictures are off or the test has had enough. */
export async function pictureOf(context: StepContext, ref: number | undefined): Promise<Picture | undefined> {
  return context.test.mayTakePicture() ? takePicture(context, ref === undefined ? [] : [{ ref }]) : undefined;
}

export async function takePicture({ driver, test }: StepContext, marks: Mark[]): Promise<Picture | undefined> {
  const taken = await driver.screenshots?.take(marks, test.typed.masks);
  if (taken) test.typed.notePicture(taken.picture, taken.unmasked);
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
