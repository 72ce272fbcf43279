export const BIDI_MS = 5000; // To connect and subscribe. A Grid may name a socket that cannot be reached from here.
export const MOST_ERRORS = 50; // Of one document. A page that throws in a loop must not fill the memory.
export const ALL = 1e9; // More elements than any page has.
