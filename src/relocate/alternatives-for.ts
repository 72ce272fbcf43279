import type { GreenRecord } from '../engine/records.js';
import type { Situation } from '../engine/situation.js';
import type { Alternative } from '../events/finding.js';
import type { Sighting } from '../match/element-record.js';
import type { PageMatch } from './match-on-page.js';
import { writeSelectors } from './write-selectors.js';

const MOST_ALTERNATIVES = 10;

/** `writeSelectors` for a live step, whose selectors may hold no typed value that the stale one did not. */
export function alternativesFor(
  { driver, test, step }: Situation,
  { frame, question }: PageMatch,
  elements: Sighting[],
  record: GreenRecord | undefined,
  most: number = MOST_ALTERNATIVES,
): Promise<Alternative[]> {
  const allowed = test.typed.hideInSelector(step.selector).match(/‹\w+›/g) ?? ([] as string[]);
  const isWritable = (selector: string): boolean =>
    (test.typed.hideInSelector(selector).match(/‹\w+›/g) ?? []).every((mark) => allowed.includes(mark));
  return writeSelectors(driver, {
    frame,
    question,
    elements,
    recorded: record?.targets[0],
    testIdAttribute: test.testIdAttribute,
    isWritable,
    most,
  });
}
