import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { unlessThrown } from '../../portable/errors.js';
import { descendants, endOf, isAnyCall, isFunction, nameOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';
import type { Files } from './open-zip.js';
import type { StackFrame } from './trace-events.js';

const NAME = 'withoutHealing';

/**
 * Whether a traced test may have run steps in `withoutHealing`. A stack names that function only until its block first
 * awaits, so the code at each frame is read too, from the sources in the trace.
 */
export async function optsOut(frames: StackFrame[], files: Files, testFile: string): Promise<boolean> {
  if (frames.some((frame) => frame.function?.split('.').at(-1) === NAME)) return true;
  const paths = [...new Set(frames.map(({ file }) => file))].filter((path) => !/[\\/]node_modules[\\/]/.test(path));
  const sources = paths.flatMap((path) => {
    const digest = createHash('sha1').update(path).digest('hex');
    // Format 8 has the second name.
    const entry = [`src/${digest}${extname(path)}`, `resources/src@${digest}.txt`].find((name) =>
      files.names.includes(name),
    );
    return entry ? [{ path, entry }] : [];
  });
  // The lines of the file on disk may have moved since, so any use in it counts.
  if (sources.length === 0) return (await readFile(testFile, 'utf8')).includes(NAME);
  for (const { path, entry } of sources) {
    const spans = callersIn(path, (await files.read(entry)).toString());
    const isInside = ({ file, line }: StackFrame): boolean =>
      file === path && spans.some(([first, last]) => first <= line && line <= last);
    if (frames.some(isInside)) return true;
  }
  return false;
}

type Lines = [first: number, last: number];
const WHOLE_FILE: Lines = [0, Number.POSITIVE_INFINITY];

/** The lines of each function that calls it. */
function callersIn(path: string, text: string): Lines[] {
  if (!text.includes(NAME)) return [];
  const program = unlessThrown(() => parseSource(path, text, { forgiving: true }));
  if (!program) return [WHOLE_FILE];
  const nodes = descendants(program);
  const aliases = nodes.flatMap((node) =>
    node.type === 'ImportSpecifier' && nameOf(node.imported) === NAME ? node.local.name : [],
  );
  const calls = nodes.filter((node) => isAnyCall(node) && [NAME, ...aliases].includes(nameOf(node.callee) ?? ''));
  const innermostFirst = nodes.filter(isFunction).sort((a, b) => startOf(b) - startOf(a));
  return calls.map((call) => {
    const lines = innermostFirst.find((outer) => startOf(outer) < startOf(call) && endOf(call) <= endOf(outer))?.loc;
    return lines ? [lines.start.line, lines.end.line] : WHOLE_FILE;
  });
}
