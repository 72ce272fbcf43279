import type { Diagnosis } from '../events/finding.js';
import { splitAtFrame } from '../selector/units.js';
import type { Site } from './situation.js';

/** In characters. A larger page is not worth its place in the event log. */
const LARGEST_PAGE = 2_000_000;

/** The page and the record, for `corpus add`, if the option `savePages` asks for them. */
export async function savedCaseOf({ driver, test, key }: Site, selector: string): Promise<Diagnosis['savedCase']> {
  const html = test.settings.savePages
    ? await driver.probeFrame(splitAtFrame(selector).frame, 'savedPage', [])
    : undefined;
  if (!html || html.length > LARGEST_PAGE) return undefined;
  const capture = test.records.find(key)?.capture;
  return { html, ...(capture && { record: test.typed.stringify(capture) }) };
}
