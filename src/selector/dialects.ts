import type { Dialect, Unit } from './locator.js';
import { type Part, toParts } from './playwright/calls.js';
import { PLAYWRIGHT } from './playwright/dialect.js';
import { parseSelector } from './playwright/parse.js';
import { SELENIUM } from './selenium/dialect.js';
import { isSelenium } from './selenium/parts.js';

/** For a selector from an event or the memory, which does not come with its driver. */
export const dialectOf = (selector: string): Dialect => (isSelenium(selector) ? SELENIUM : PLAYWRIGHT);

/** The units of such a selector, nested as they were written. */
export const unitsOf = (selector: string): Unit[] =>
  isSelenium(selector) ? SELENIUM.parse(selector) : parseSelector(selector);

/** What each of its calls adds. */
export const partsIn = (selector: string): Part[] => (selector ? toParts(unitsOf(selector)) : []);
