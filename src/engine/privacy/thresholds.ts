/** A shorter variable is a placeholder such as "ollama", and a shorter word of another test's is some page's label. */
export const SHORTEST_SHARED = { word: 8, withDigit: 6 };
