const WORD = /[\p{L}\p{N}]/u;

/**
 * Where `word` stands in `text` on its own: "Bo" is not in "Body". `left` and `right` are the characters that it
 * stood between before, which may still touch it.
 */
export function wordSpans(text: string, word: string, left = '', right = ''): { start: number; end: number }[] {
  const isEdge = (outside = '', inside = '', usual = ''): boolean =>
    outside === usual || !WORD.test(outside) || !WORD.test(inside);
  const spans = [];
  for (let start = 0; start + word.length <= text.length; start++) {
    const end = start + word.length;
    if (!text.startsWith(word, start)) continue;
    // An empty value is everywhere, so only its old neighbours can place it.
    const fits = word
      ? isEdge(text[start - 1], word[0], left) && isEdge(text[end], word.at(-1), right)
      : (text[start - 1] ?? '') === left && (text[end] ?? '') === right;
    if (fits) spans.push({ start, end });
  }
  return spans;
}
