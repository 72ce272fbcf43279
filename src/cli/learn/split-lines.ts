import { ExplainedError } from '../../portable/errors.js';
import { LONGEST_LINE, MEGABYTE } from './thresholds.js';

const NEWLINE = '\n'.charCodeAt(0);
const SPACE = ' '.charCodeAt(0);

/**
 * The lines of a log that are not blank, with their numbers. Unlike `readline`, it refuses a line before it has all of
 * it in memory, and makes no string of a blank one.
 */
export async function* splitLines(
  name: string,
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<{ line: Buffer; number: number }> {
  let parts: Buffer[] = [];
  let length = 0;
  let number = 1;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      if (length === 0 && (chunk[at] as number) <= SPACE) {
        if (chunk[at++] === NEWLINE) number++;
        continue;
      }
      const found = chunk.indexOf(NEWLINE, at);
      const end = found < 0 ? chunk.length : found;
      parts.push(chunk.subarray(at, end));
      length += end - at;
      at = end;
      if (length > LONGEST_LINE)
        throw new ExplainedError(`line ${number} of ${name} is longer than the limit of ${LONGEST_LINE / MEGABYTE} MB`);
      if (found < 0) break;
      const line = Buffer.concat(parts);
      parts = [];
      length = 0;
      yield { line, number };
    }
  }
  if (length > 0) yield { line: Buffer.concat(parts), number };
}
