/** Characters that are sent or kept of each kind of text: enough to recognise it. */
export const LENGTH = { word: 24, value: 40, name: 80, context: 120, intent: 160, error: 200, line: 300, note: 600 };
export const MOST_PICTURED = 12; // More marks would hide the page.
