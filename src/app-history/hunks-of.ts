import { parsePatch } from 'diff';

/** Adjacent lines that a change has replaced, without their indentation. */
export interface Hunk {
  /** Relative to the repository's root. */
  file: string;
  /** That of the first added line. */
  line: number;
  removed: string[];
  added: string[];
}

/** Reads a diff that has no context. */
export const hunksOf = (diff: string): Hunk[] =>
  parsePatch(diff.slice(Math.max(0, diff.search(/^diff --git /m)))).flatMap(({ newFileName = '', hunks }) =>
    hunks.map(({ newStart, lines }) => {
      const side = (sign: string): string[] => lines.flatMap((line) => (line[0] === sign ? line.slice(1).trim() : []));
      return { file: newFileName.replace(/^b\//, ''), line: newStart, removed: side('-'), added: side('+') };
    }),
  );
