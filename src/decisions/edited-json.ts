import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Jsonc from 'jsonc-parser';
import { toText } from '../config/to-text.js';
import { ExplainedError, firstLineOf } from '../portable/errors.js';

/** The text of a file that people edit, or `undefined` if there is none. */
export function readEdited(path: string): string | undefined {
  try {
    return toText(readFileSync(path));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw new ExplainedError(`${path} cannot be read: ${firstLineOf(error)}`);
  }
}

const CAUSES: [start: RegExp, cause: string][] = [
  [/^([<=>|])\1{6}/, 'it has a merge conflict. Keep the lines of both sides, and delete the markers'],
  [/^(\/[/*]|#)/, 'comments are not allowed'],
];

/** Parses JSON that may have trailing commas. `text` starts at `firstLine` of the file at `path`. */
export function parseEdited(text: string, path: string, firstLine = 1): unknown {
  const { parse, printParseErrorCode } = createRequire(import.meta.url)('jsonc-parser') as typeof Jsonc;
  const errors: Jsonc.ParseError[] = [];
  // A comment would be lost when the file is next written.
  const data: unknown = parse(text, errors, { allowTrailingComma: true, disallowComments: true });
  const [first] = errors;
  if (!first) return data;
  const lines = text.slice(0, first.offset).split('\n');
  const rest = text.slice(first.offset);
  const cause =
    CAUSES.find(([start]) => start.test(rest))?.[1] ??
    printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
  const place = `line ${firstLine + lines.length - 1}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  throw new ExplainedError(`${path} is not valid JSON at ${place}: ${cause}.`);
}
