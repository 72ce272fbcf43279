import { structuredPatch } from 'diff';

/** The lines that start a file in a patch. `path` is from the repository's root. */
export function headerOf(path: string): string {
  const [a, b] = ['a', 'b'].map((side) => quotePath(`${side}/${path}`));
  // Git ends a name that holds a space with a tab.
  const end = a?.includes(' ') ? '\t' : '';
  return `diff --git ${a} ${b}\n--- ${a}${end}\n+++ ${b}${end}\n`;
}

function quotePath(path: string): string {
  const inOctal = (char: string): string =>
    [...new TextEncoder().encode(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const escaped = path.replace(/["\\\p{Cc}]/gu, inOctal);
  return escaped === path ? path : `"${escaped}"`;
}

/** The hunks of a unified diff, with no file header. */
export function toHunks(before: string, after: string, context: number): string {
  const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  return structuredPatch('', '', before, after, '', '', { context })
    .hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ])
    .map((line) => `${line}\n`)
    .join('');
}
