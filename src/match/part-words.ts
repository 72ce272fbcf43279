/** Words for what a piece of a page is, rather than how it is. A release swaps them freely. */
export const PART_WORDS: ReadonlySet<string> = new Set(
  (
    'area badge banner bar block body box btn button canvas caption card cell chart chip container content count dialog ' +
    'el entry field form frame graph group header heading icon image img indicator info inner input item label line link ' +
    'loader logo main menu message modal msg name notice number panel photo picture pill popup root row section spinner ' +
    'summary svg tag text tile title toast value view widget wrap wrapper'
  ).split(' '),
);
