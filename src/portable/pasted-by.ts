const LITERAL = /(?:writeText\(|setData\([^,]+,)\s*(["'`])((?:(?!\1)[^\\$])+)\1/g;
const TYPE_OR_SELECTOR = /^(text|image|application)\/[\w.+-]+$|^[#.[][a-z][^\s@]*$/i;

/** What a test's script puts on the clipboard, or in a paste event. `strings` are those among its arguments. */
export function pastedBy(script: string, strings: string[]): string[] {
  if (!writesClipboard(script)) return [];
  const written = Array.from(script.matchAll(LITERAL), ([, , text = '']) => text);
  return written.length > 0 ? written : strings.filter((text) => !TYPE_OR_SELECTOR.test(text));
}

export const writesClipboard = (script: string): boolean => /clipboard\.write|ClipboardItem|\.setData\(/.test(script);
