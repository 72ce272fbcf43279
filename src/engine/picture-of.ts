import type { Picture } from '../events/finding.js';
import type { Site } from './situation.js';

/** A picture for the report, with the element `ref` outlined, unless pictures are off or the test has had enough. */
export async function pictureOf({ driver, test }: Site, ref: number | undefined): Promise<Picture | undefined> {
  return test.mayTakePicture() ? driver.picture(ref === undefined ? [] : [{ ref }], test.typed.values) : undefined;
}
