/** Words for what a piece of a page is, rather than how it is. A release swaps them freely. */
export const PART_WORDS: ReadonlySet<string> = new Set(
  (
    'alert amount area badge banner bar block body box btn button canvas caption card cell chart chip container ' +
    'content cost count date description dialog el entry feedback field form frame graph group header heading hint ' +
    'icon image img indicator info inner input item label line link loader logo main menu message modal msg name note ' +
    'notice number panel photo picture pill popup price result root row section spinner status sum summary svg tag ' +
    'text tile title toast total value view widget wrap wrapper'
  ).split(' '),
);

/** The same for containers. `grid` for `table` renames a wrapper, though on the element itself it may be another view. */
export const BOX_WORDS: ReadonlySet<string> = new Set([
  ...PART_WORDS,
  ...'action control dropdown footer grid layout list nav page pane popover table toolbar'.split(' '),
]);
