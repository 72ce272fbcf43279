import type { Token, Unit } from '../../selector/locator.js';
import { PLAYWRIGHT } from '../../selector/playwright/dialect.js';

/**
 * A traced selector without what `locateOnlyVisible` has added to it: a filter before each position, and one at the
 * end. Records are kept under the selector that the test wrote.
 */
export const asWritten = (sent: string): string => PLAYWRIGHT.print(withoutAdded(PLAYWRIGHT.parse(sent), true));

function withoutAdded(units: Unit[], isWhole: boolean): Unit[] {
  const isAdded = ({ syntax, tokens: [token] }: Unit, index: number): boolean => {
    const next = units[index + 1];
    const isInPlace = next ? next.syntax === 'filter' && next.tokens[0]?.type === 'position' : isWhole;
    return syntax === 'filter' && token?.type === 'visible' && token.isVisible && isInPlace;
  };
  return units
    .filter((unit, index) => !isAdded(unit, index))
    .map((unit) => (unit.syntax === 'css' ? unit : { ...unit, tokens: unit.tokens.map(inToken) }));
}

const inToken = (token: Token): Token =>
  token.type === 'nested' ? { ...token, inner: withoutAdded(token.inner, false), source: '' } : token;
