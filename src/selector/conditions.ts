// What a locator's match rests on, beyond the element's own name and markup.
import { isAnyFrame, splitAtFrame, subjectOf, type Token, type Unit } from './locator.js';

/**
 * Names for the pieces of a locator that ask for a state or a content. No record can tell whether they hold, so every
 * replacement has to keep them, and the page then decides.
 */
export const conditionsOf = (units: readonly Unit[]): string[] =>
  units.flatMap((unit) => {
    const isContent = (token: Token): boolean =>
      token.type === 'nested' ? token.how === 'has' || token.how === 'has-not' : unit.query?.by === 'has-not-text';
    return [...statesOf(unit), ...unit.tokens.filter(isContent).map(({ source }) => source)];
  });

/** Whether a unit asks for a state, such as `:checked` or `{ selected: true }`, rather than for a content. */
export const asksForState = (unit: Unit): boolean => statesOf(unit).length > 0;

function statesOf({ query, tokens }: Unit): string[] {
  if (query?.by !== 'role') return tokens.flatMap(({ type, source }) => (type === 'state' ? [source] : []));
  return query.states
    .filter(([name]) => name !== 'level' && name !== 'include-hidden')
    .map((state) => JSON.stringify(state));
}

/** Whether a match depends on nothing but the element's own name and markup, and its ancestors' markup. */
export function isSelfContained(locator: readonly Unit[]): boolean {
  const { inner } = splitAtFrame(locator);
  return inner.every(({ syntax, isAside, tokens, query }, index) => {
    if (!query)
      return syntax === 'css' && !isAside && tokens.every(({ type }) => /^(tag|id|class|attribute)$/.test(type));
    const isOfMarkup = query.by === 'testid' || (query.by === 'role' && !query.name);
    return (
      syntax === 'query' &&
      (index === subjectOf(inner) || isOfMarkup) &&
      !(query.by === 'role' && query.states.length > 0)
    );
  });
}

/**
 * The same, but texts around the element and its place in a list may count too. An element's fingerprint covers those
 * only nearly, which is enough to skip a look: if the locator fails after all, the step is diagnosed then.
 */
export function staysNear(locator: readonly Unit[]): boolean {
  const isCovered = (token: Token): boolean =>
    token.type === 'visible' ? token.isVisible : !/^(nested|state|other)$/.test(token.type);
  return (
    !isAnyFrame(locator[0]) &&
    splitAtFrame(locator).inner.every(({ isAside, tokens }) => !isAside && tokens.every(isCovered))
  );
}
