export type Quote = "'" | '"' | '`';

/** A string literal that holds `text` and nothing else, whatever the text is. */
export function toLiteral(text: string, quote: Quote = "'"): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (sequence, char) => (char === '"' ? char : sequence))
    .replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`)
    .replaceAll(quote, `\\${quote}`);
  return `${quote}${quote === '`' ? escaped.replaceAll('${', '\\${') : escaped}${quote}`;
}
