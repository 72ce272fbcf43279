import { ANY_FRAME } from './split-selector.js';
import { splitAtFrame, subjectOf, toUnits } from './units.js';

/** Whether a match depends on nothing but the element's own name and markup, and its ancestors' markup. */
export function isSelfContained(selector: string): boolean {
  const units = toUnits(splitAtFrame(selector).inner);
  const subject = subjectOf(units);
  return units.every(({ syntax, lead, tokens, query }, index) => {
    if (query)
      return (
        syntax === 'query' &&
        (index === subject || query.by === 'testid' || (query.by === 'role' && !query.name)) &&
        !(query.by === 'role' && query.states.length > 0)
      );
    return (
      syntax === 'css' &&
      !/[+~]/.test(lead) &&
      tokens.every(({ type }) => ['tag', 'id', 'class', 'attribute'].includes(type))
    );
  });
}

/**
 * The same, but texts around the element and its place in a list may count too. An element's fingerprint covers those
 * only nearly, which is enough to skip a look: if the selector fails after all, the step is diagnosed then.
 */
export function staysNear(selector: string): boolean {
  if (selector.startsWith(ANY_FRAME)) return false;
  return toUnits(splitAtFrame(selector).inner).every(
    ({ lead, tokens, query }) =>
      query || (!/[+~]/.test(lead) && tokens.every(({ type, source }) => type !== 'other' || HARMLESS.test(source))),
  );
}

/** Brackets and conjunctions of an XPath, any tag, and the filters that a fingerprint covers. */
const HARMLESS = /^([[\]\s]|and)*$|^(\*|:visible|visible=true|internal:describe=.*)$/s;
