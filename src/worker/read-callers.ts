import { readFile } from 'node:fs/promises';
import type { Program } from '@babel/types';
import type { Caller, Site } from '../syntax/call-site.js';
import type { StackFrame } from './stack.js';

const parsed = new Map<string, Promise<Program | undefined>>();

/**
 * Reads from the source what becomes of a call's failure. The `try` may be around any of its callers. `frames` are the
 * user's, innermost first.
 */
export async function readCallers(
  frames: StackFrame[],
  isCalledByExpect: (frame: StackFrame) => boolean = () => false,
): Promise<Site> {
  const [{ judgeCallSite }, { pathTo }] = await Promise.all([
    import('../syntax/call-site.js'),
    import('../syntax/path-to.js'),
  ]);
  const callers = frames.map(async (frame): Promise<Caller> => {
    const program = parsed.get(frame.file) ?? parseFile(frame.file);
    parsed.set(frame.file, program);
    return { path: pathTo(await program, frame), isCalledByExpect: isCalledByExpect(frame) };
  });
  return judgeCallSite(await Promise.all(callers));
}

async function parseFile(file: string): Promise<Program | undefined> {
  const [{ parseSource }, text] = await Promise.all([
    import('../syntax/parse-source.js'),
    readFile(file, 'utf8').catch(() => undefined),
  ]);
  return text === undefined ? undefined : parseSource(file, text, { forgiving: true });
}
