import { lastingWords, overlap, squash, without } from '../../match/text/words.js';
import type { Markup } from '../../snapshot/facts.js';

/** A class that adds a suffix to another class of its own element: `alert-outlined` beside `alert`. */
export interface Variant {
  block: string;
  suffix: string;
}

export function variantOf(name: string, { classes }: Markup): Variant | undefined {
  // Two underscores name a part of the block.
  const blocks = classes.filter((block) => name.startsWith(block) && /^(-|_(?!_))./.test(name.slice(block.length)));
  const [block] = blocks.sort((a, b) => b.length - a.length);
  return block === undefined ? undefined : { block, suffix: name.slice(block.length) };
}

/** Whether an old name said what a variant's suffix says, as `#login` does for `btn-login`. */
export function saysSuffix(old: string, { block, suffix }: Variant): boolean {
  const own = without(lastingWords(old), lastingWords(block));
  return overlap(own, lastingWords(suffix)) > 0 || own.join('') === squash(suffix);
}

/**
 * Whether the old name was that of a part, which has since merged into its block: `select-box` was in `select`. The
 * block's class is then the element's own name.
 */
export const wasPartOf = (block: string, old: string, [recorded, ...wrappers]: Markup[]): boolean =>
  old.startsWith(block) &&
  !recorded?.classes.includes(block) &&
  wrappers.some(({ classes }) => classes.includes(block));
