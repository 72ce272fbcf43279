import type { Dialect } from '../locator.js';
import { toCode } from './calls.js';
import { layOutChains, restoreChains } from './chains.js';
import { parseSelector } from './parse.js';
import { printSelector } from './print.js';

export const PLAYWRIGHT: Dialect = {
  parse: (selector) => layOutChains(parseSelector(selector)),
  print: (units) => printSelector(restoreChains(units)),
  toCode,
  quoted: /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<==)\/.*\/|(?<=\btext=).*)/s,
};
