/** Replaces places in a text. They must be in reading order, and not overlap. */
export function replaceSpans<Span extends { start: number; end: number }>(
  text: string,
  spans: Span[],
  replace: (found: string, span: Span) => string,
): string {
  const pieces = spans.map(
    (span, index) =>
      text.slice(spans[index - 1]?.end ?? 0, span.start) + replace(text.slice(span.start, span.end), span),
  );
  return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
}
