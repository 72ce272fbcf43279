import type { Dialect } from '../locator.js';
import { toCode } from './calls.js';
import { parseSelector } from './parse.js';
import { printSelector } from './print.js';

export const PLAYWRIGHT: Dialect = {
  parse: parseSelector,
  print: printSelector,
  toCode,
  quoted: /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<==)\/.*\/|(?<=\btext=).*)/s,
};
