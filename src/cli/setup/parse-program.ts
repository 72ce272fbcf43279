import { parse } from '@babel/parser';
import type { Program } from '@babel/types';

/** Gives `undefined` for a file that does not parse. */
export function parseProgram(text: string, file: string): Program | undefined {
  try {
    const language = /\.[cm]?ts$/.test(file) ? (['typescript'] as const) : (['typescript', 'jsx'] as const);
    return parse(text, { sourceType: 'unambiguous', errorRecovery: true, plugins: [...language, 'decorators-legacy'] })
      .program;
  } catch {
    return undefined;
  }
}
