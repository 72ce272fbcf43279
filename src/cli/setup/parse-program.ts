import type { Program } from '@babel/types';
import { parseSource } from '../../syntax/parse-source.js';

/** Gives `undefined` for a file that does not parse. */
export function parseProgram(text: string, file: string): Program | undefined {
  try {
    return parseSource(file, text, { forgiving: true });
  } catch {
    return undefined;
  }
}
