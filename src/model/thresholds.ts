export const BACKOFF_MS = 300; // Before the first retry, so that a busy server can catch up.
export const ANSWER = { shortest: 32, longest: 2000 }; // Tokens: enough to answer, and for a reasoning model to think.
export const PICTURE_TOKENS = 1000; // About what providers count for one small picture.
/** Characters that are sent or kept of each kind of text: enough to recognise it. */
export const LENGTH = { word: 24, value: 40, name: 80, context: 120, intent: 160, error: 200, line: 300, note: 600 };
export const BYTES_IN_A_TOKEN = 4; // The usual estimate.
export const STRIKES = 3; // Unsound picks in a row that end a mode. A model may be good in another.
export const LONGEST_REPLY = 20_000; // Characters that are searched for an answer. More is a model running on.
export const MOST_EVIDENCE = 8; // Lines. The first say most.
export const SECOND_SIZE = 6; // A blind guess gets through the second list once in this many times.
export const THIRD_SIZE = 5; // The same for the third.
export const MOST_LISTED = 6; // A small model loses its way in a longer list.
export const MOST_PICTURED = 12; // More marks would hide the page.
export const MOST_ATTRIBUTES = 4; // Enough to tell two options apart.
export const MOST_OPTIONS = 40; // In a page that is shown whole. More are not told apart.
export const MOST_CHARACTERS = 5000; // Of such a page, so that it fits a step's tokens.
export const DEEPEST_INDENT = 6; // Deeper nesting costs tokens and says nothing.
export const LONGEST_SECRET = 4000; // Read past a text's cut, so that a secret across it is still recognised.
