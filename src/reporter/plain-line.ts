const LONGEST_LINE = 600; // Characters, so that one page's text cannot flood a log.

/**
 * Text from a page or a test, made fit for one line of a terminal or a CI log: no control character, no change of
 * writing direction, and nothing that a CI runner would take for a command.
 */
export function plainLine(text: string, longest = LONGEST_LINE): string {
  const line = text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .replace(/##(?=\w*\[)/g, '## ')
    .trim()
    .replace(/^::/, ': :');
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}
