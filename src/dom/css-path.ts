import { getCssSelector } from 'css-selector-generator';
import { lineOf } from './elements.js';

const PATH_TRIES = 20; // The search for a unique path grows quickly, and any one will do.

/** Selectors of last resort, one for each shadow root on the way. Few runs need them, so they are bundled apart. */
export function cssPath(element: Element): string[] {
  const hosts = lineOf(element).filter((step, index, line) => index === 0 || line[index - 1]?.parentNode !== step);
  const inOwnRoot = (step: Element): string =>
    getCssSelector(step, {
      root: step.getRootNode() as ParentNode,
      selectors: ['id', 'class', 'tag', 'nthchild'],
      maxCombinations: PATH_TRIES,
      maxCandidates: PATH_TRIES,
    }).replace(/^:(scope|root)\s*>\s*/, '');
  return hosts.reverse().map(inOwnRoot);
}
