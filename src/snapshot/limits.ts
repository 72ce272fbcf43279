/** Characters that are kept of each kind of text: enough to tell it from its neighbours. */
export const LENGTH = { option: 40, caption: 60, icon: 80, value: 120, address: 200, raw: 2000 };
/** How many levels up each is looked for. Further up it is about something else. */
export const LEVELS = { near: 3, label: 4, neighbour: 6, item: 8 };
/** How many are read, so that a look stays quick and a record small. */
export const MOST = { icons: 3, classes: 16, found: 40 };
