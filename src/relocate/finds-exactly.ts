import type { Driver } from '../engine/driver.js';
import type { Sighting } from '../match/element-record.js';

/** Whether the page confirms that a selector finds these elements, and no other. */
export async function findsExactly(driver: Driver, selector: string, elements: Sighting[]): Promise<boolean> {
  const found = new Set(await driver.probe(selector, 'refsOf'));
  return found.size === elements.length && elements.every(({ ref }) => found.has(ref));
}
