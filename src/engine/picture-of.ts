import type { Picture } from '../events/finding.js';
import type { Mark } from './driver.js';
import type { Site } from './situation.js';

/** A picture for the report, with the element `ref` outlined, unless pictures are off or the test has had enough. */
export async function pictureOf(site: Site, ref: number | undefined): Promise<Picture | undefined> {
  return site.test.mayTakePicture() ? takePicture(site, ref === undefined ? [] : [{ ref }]) : undefined;
}

export async function takePicture({ driver, test }: Site, marks: Mark[]): Promise<Picture | undefined> {
  const taken = await driver.picture(marks, test.typed.values);
  if (taken) test.typed.notePicture(taken.picture, taken.unmasked);
  return taken?.picture;
}
