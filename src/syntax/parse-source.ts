import { createRequire } from 'node:module';
import type * as Babel from '@babel/parser';
import type { Program } from '@babel/types';

// An import would first scan this large CommonJS file for its exports, which takes three times as long as loading it.
const { parse } = createRequire(import.meta.url)('@babel/parser') as typeof Babel;

/**
 * Parses a script as Playwright or TypeScript would take it. Throws on a syntax error, unless it is one that `forgiving`
 * can pass. Code that has run needs that: Babel objects to more than TypeScript does, such as a parameter's decorator.
 */
export function parseSource(path: string, text: string, { forgiving = false } = {}): Program {
  return parseEither(path, text, forgiving).program;
}

/** How many errors a forgiving parse passes. Throws on any other. */
export function countSyntaxErrors(path: string, text: string): number {
  return parseEither(path, text, true).errors?.length ?? 0;
}

/** Babel reads only one kind of decorator at a time, and `experimentalDecorators` allows `@a().b`. */
function parseEither(path: string, text: string, errorRecovery: boolean): ReturnType<typeof parse> {
  // In a .ts file `<T>x` is a cast, so it cannot hold JSX. In a .js file `a < b > (c)` is no call with a type.
  const types: Babel.ParserPlugin[] = /\.[cm]?tsx?$/.test(path) ? ['typescript'] : [];
  const markup: Babel.ParserPlugin[] = /\.[cm]?ts$/.test(path) ? [] : ['jsx'];
  const parseWith = (decorators: Babel.ParserPlugin): ReturnType<typeof parse> =>
    parse(text, {
      sourceType: 'unambiguous',
      attachComment: false,
      errorRecovery,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowUndeclaredExports: true,
      plugins: [...types, ...markup, decorators, ...NEWER_SYNTAX],
    });
  try {
    return parseWith('decorators');
  } catch {
    return parseWith('decorators-legacy');
  }
}

const NEWER_SYNTAX: Babel.ParserPlugin[] = [
  'decoratorAutoAccessors',
  'deprecatedImportAssert',
  'deferredImportEvaluation',
];
