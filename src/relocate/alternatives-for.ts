import type { GreenRecord } from '../engine/records.js';
import type { Situation } from '../engine/situation.js';
import type { Alternative } from '../events/finding.js';
import type { Sighting } from '../match/element-record.js';
import { restsOnData } from '../repair/rests-on-data.js';
import type { PageMatch } from './match-on-page.js';
import { writeSelectors } from './write-selectors.js';

const MOST_ALTERNATIVES = 10;

/** `writeSelectors` for a live step, whose selectors may hold no typed value, secret or personal data that the stale one did not. */
export function alternativesFor(
  { driver, test, step }: Situation,
  { frame, question }: PageMatch,
  elements: Sighting[],
  record: GreenRecord | undefined,
  most: number = MOST_ALTERNATIVES,
): Promise<Alternative[]> {
  const allowed = test.typed.markersIn(step.selector);
  const isWritable = (selector: string): boolean =>
    test.typed.markersIn(selector).every((marker) => allowed.includes(marker)) &&
    !restsOnData(selector, step.selector, elements[0] as Sighting);
  return writeSelectors(driver, {
    frame,
    question,
    elements,
    recorded: record?.targets[0],
    isWritable,
    most,
  });
}
