/** Characters that are kept of each kind of text: enough to tell it from its neighbours. */
export const LENGTH = { option: 40, caption: 60, icon: 80, value: 120, address: 200, layer: 1000, raw: 2000 };
/** How far up each is looked for. Further up it is about something else. */
export const LEVELS = { near: 3, label: 4, neighbour: 6, item: 8 };
/** With more children, an element is a part of the page rather than one of these. */
export const CHILDREN = { title: 4, indicator: 12, block: 40 };
/** How many are read, so that a look stays quick and a record small. */
export const MOST = { keys: 3, icons: 3, captionTexts: 3, siblings: 12, classes: 16, options: 20, found: 40 };
