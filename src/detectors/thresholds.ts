export const REVEAL_MS = 600; // A menu's opening animation, or the usual delay before a hover counts.
