export const MEGABYTE = 1_000_000;
export const LONGEST_LINE = 50 * MEGABYTE; // It is parsed whole. So is a snapshot, with the earlier ones that it quotes.
