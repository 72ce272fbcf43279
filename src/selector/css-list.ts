import parser from 'postcss-selector-parser';
import { unlessThrown } from '../portable/errors.js';

/** The selectors of a list with commas, as they are written. Anything else is a list of one. */
export function listItems(css: string): string[] {
  const items = unlessThrown(() => parser().astSync(css).nodes.map(String)) ?? [];
  return items.join() === css ? items.map((item) => item.trim()) : [css];
}
