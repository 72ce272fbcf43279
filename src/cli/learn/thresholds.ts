export const MEGABYTE = 1_000_000;
/** The trace formats of Playwright 1.59 to 1.66. */
export const FORMATS = { oldest: 8, newest: 10 };
export const LARGEST_ENTRY = 500 * MEGABYTE; // All but a log is read whole, and Node's longest string is little more.
export const LONGEST_LINE = 50 * MEGABYTE; // It is parsed whole. So is a snapshot, with the earlier ones that it quotes.
/** Of the logs of one trace, with snapshots compressed. A step leaves about eight events. */
export const KEPT = { events: 500_000, bytes: 100 * MEGABYTE };
/** How much may be unpacked from one file on disk. Traces shrink to a tenth or so, and a zip bomb to a thousandth. */
export const UNPACKED = { atLeast: 100 * MEGABYTE, times: 100 };
export const MOST_ENTRIES = 200_000; // In one zip. An hour's trace has fewer pictures.
export const ZIP_DEPTH = 3; // A trace in a blob report in a CI artifact.
export const MOST_NODES = 500_000; // In one snapshot. Snapshots quote each other, so a small one can stand for any number.
export const STEP_MS = 60_000; // To rebuild and read the snapshots of one step on a slow machine.
export const LARGEST_VIEWPORT = 10_000; // Pixels on a side. The browser paints all of it.
export const POINTER_MOVES = 3; // Enough to hover a menu, its submenu and an item.
export const TITLE_END = 12; // Playwright shortens a test's folder name in the middle, and keeps more than this of its end.
export const FOLDER_DIGEST = 5; // The characters of a digest that it puts there.
export const LONGEST_LISTING = 200 * MEGABYTE; // Of the tests' titles, with whatever their files print as they load.
