import { getCssSelector } from 'css-selector-generator';
import { lineOf } from './tree.js';

/** A selector of last resort. It is bundled apart from the probes, since few runs need it. */
export function cssPath(element: Element): string {
  const hosts = lineOf(element).filter((step, index, line) => index === 0 || line[index - 1]?.parentNode !== step);
  const inOwnRoot = (step: Element): string =>
    getCssSelector(step, {
      root: step.getRootNode() as ParentNode,
      selectors: ['id', 'class', 'tag', 'nthchild'],
      maxCombinations: 20,
      maxCandidates: 20,
    }).replace(/^:(scope|root)\s*>\s*/, '');
  return hosts.reverse().map(inOwnRoot).join(' >> ');
}
