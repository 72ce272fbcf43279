import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const STEP_DEPTH = 40; // Frames of a step. Enough to reach the runner through any helpers.

export interface StackFrame {
  file: string;
  line: number;
  column: number;
}

const OUR_FOLDER = dirname(fileURLToPath(import.meta.url)) + sep;
const FRAME = /^\s*at (?:async )?(?:.*? \()?((?:file:\/\/)?(?:\/|[A-Za-z]:[/\\]|\\\\).*):(\d+):(\d+)\)?$/;

export const isOurs = ({ file }: StackFrame): boolean => file.startsWith(OUR_FOLDER);

/** A stack that costs two microseconds until it is read. */
export function markStack(depth: number): Error {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = depth;
  const mark = new Error();
  Error.stackTraceLimit = limit;
  return mark;
}

/** Node and the runners name an ES module by its URL. */
export const pathOf = (file: string): string => (file.startsWith('file:') ? fileURLToPath(file) : file);

export function parseStack(stack: string | undefined): StackFrame[] {
  return (stack ?? '').split('\n').flatMap((line) => {
    const [, file, row, column] = FRAME.exec(line) ?? [];
    return file ? [{ file: pathOf(file), line: Number(row), column: Number(column) }] : [];
  });
}
