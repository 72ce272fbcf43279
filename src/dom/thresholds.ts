/** Characters that are kept of each kind of text: enough to tell it from its neighbours. */
export const LENGTH = { option: 40, caption: 60, icon: 80, value: 120, address: 200, layer: 1000, raw: 2000 };
export const LARGE_PICTURE = 64; // Pixels. A taller drawing is content rather than an icon.
export const LONGEST_KEY = 12; // A longer value of a private attribute is a session's, and new in each run.
/** How far up each is looked for. Further up it is about something else. */
export const LEVELS = { near: 3, label: 4, neighbour: 6, item: 8 };
/** With more children, an element is a part of the page rather than one of these. */
export const CHILDREN = { title: 4, indicator: 12, block: 40 };
/** How many are read, so that a look stays quick and a record small. */
export const MOST = { keys: 3, icons: 3, captionTexts: 3, siblings: 12, classes: 16, options: 20, found: 40 };
export const LAYER = { lines: 60, elements: 2000 }; // The same for a layer.
export const PATH_TRIES = 20; // The search for a unique path grows quickly, and any one will do.
export const SINGLE_LOOK_UPS = 3; // Past these, reading all labels at once is quicker.
export const PICTURE = { width: 960, quality: 0.6 }; // Legible in a report, at some tens of kilobytes.
export const OVERFLOW = 20; // Pixels. Less is rounding or padding, and hides nothing.
/** The elements around a step's own that its skeleton keeps, and the children of each. More would crowd the memory. */
export const SKELETON = { elements: 400, children: 24 };
export const LOAD_MS = 10_000; // For a rebuilt page's style sheet or image. One with a bad address never reports.
export const MOST_CHANGES = 200; // Kinds of change that are kept. More at once are a new screen, which any of them shows.
export const CLOSE_UP = { width: 400, height: 180, margin: 24 }; // Pixels. A phone shows it at nearly full size.
