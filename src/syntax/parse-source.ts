import { createRequire } from 'node:module';
import type * as Babel from '@babel/parser';
import type { Program } from '@babel/types';

// An import would first scan this large CommonJS file for its exports, which takes three times as long as loading it.
const { parse } = createRequire(import.meta.url)('@babel/parser') as typeof Babel;

/** Parses a script as Playwright would take it. Throws on a syntax error, unless it is one that `forgiving` can pass. */
export function parseSource(path: string, text: string, { forgiving = false } = {}): Program {
  // In a .ts file `<T>x` is a cast, so it cannot hold JSX. In a .js file `a < b > (c)` is no call with a type.
  const types: Babel.ParserPlugin[] = /\.[cm]?tsx?$/.test(path) ? ['typescript'] : [];
  const markup: Babel.ParserPlugin[] = /\.[cm]?ts$/.test(path) ? [] : ['jsx'];
  return parse(text, {
    sourceType: 'unambiguous',
    attachComment: false,
    errorRecovery: forgiving,
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowUndeclaredExports: true,
    plugins: [...types, ...markup, 'decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert'],
  }).program;
}
