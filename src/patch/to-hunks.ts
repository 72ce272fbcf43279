import { structuredPatch } from 'diff';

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
