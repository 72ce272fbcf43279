import type { Dialect, Unit } from './locator.js';
import { type Part, toParts } from './playwright/calls.js';
import { PLAYWRIGHT } from './playwright/dialect.js';
import { parseSelector } from './playwright/parse.js';
import { BY } from './selenium/by.js';
import { SELENIUM } from './selenium/dialect.js';
import { WDIO } from './wdio/dialect.js';
import { WDIO_SYNTAX } from './wdio/written.js';

/** For a selector from an event or the memory, which does not come with its driver. */
export const dialectOf = (selector: string): Dialect =>
  BY.owns(selector) ? SELENIUM : WDIO_SYNTAX.owns(selector) ? WDIO : PLAYWRIGHT;

/** It is a row of a WebDriver client's searches, of which only the last can be stale. */
export const isSearch = (selector: string): boolean => dialectOf(selector) !== PLAYWRIGHT;

/** The units of such a selector, nested as they were written. */
export const unitsOf = (selector: string): Unit[] =>
  isSearch(selector) ? dialectOf(selector).parse(selector) : parseSelector(selector);

/** What each of its calls adds. */
export const partsIn = (selector: string): Part[] => (selector ? toParts(unitsOf(selector)) : []);
