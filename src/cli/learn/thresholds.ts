export const MEGABYTE = 1_000_000;
export const LONGEST_LINE = 50 * MEGABYTE; // It is parsed whole. So is a snapshot, with the earlier ones that it quotes.
/** Of the logs of one trace, with snapshots compressed. A step leaves about eight events. */
export const KEPT = { events: 500_000, bytes: 100 * MEGABYTE };
