import { sourceOf, type Unit } from './units.js';

const STATE =
  /^:(not|has|checked|disabled|enabled|focus|focus-within|invalid|valid|empty|placeholder-shown|indeterminate|read-only|required|open|hover)(\(|$)/;
const FILTER = /^internal:(has|has-not|has-not-text)=/;

/**
 * The pieces of a selector that ask for a state or a content, as written. No record can tell whether they hold, so
 * every replacement has to keep them, and the page then decides.
 */
export function conditionsOf(units: readonly Unit[]): string[] {
  return units.flatMap((unit) => {
    const { query, syntax, tokens } = unit;
    if (FILTER.test(sourceOf(unit))) return [sourceOf(unit)];
    if (query?.by === 'role') {
      const states = query.states.filter(([name]) => name !== 'level' && name !== 'include-hidden');
      return states.map(([name, value]) => `[${name}=${value}]`);
    }
    const isCondition = (source: string): boolean =>
      syntax === 'css' ? STATE.test(source) : syntax === 'xpath' && source.includes('not(');
    return tokens.map(({ source }) => source).filter(isCondition);
  });
}

/** Whether a unit asks for a state, such as `:checked` or `{ selected: true }`, rather than for a content. */
export const asksForState = (unit: Unit): boolean =>
  conditionsOf([unit]).some((condition) => !FILTER.test(condition) && !condition.startsWith(':has'));
