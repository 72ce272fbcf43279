import { callsOf, type Token, type Unit } from '../locator.js';
import { argumentFor } from './by.js';
import { type ByPart, joinParts, splitParts } from './parts.js';

/** What Selenium cannot ask for, such as a role, is printed as a part that finds nothing. */
export const printSelector = (units: readonly Unit[]): string => joinParts(callsOf(units).flatMap(partsOfCall));

function partsOfCall(units: Unit[]): ByPart[] {
  const [{ syntax, tokens, query }] = units as [Unit];
  if (query) return [{ how: 'unknown', body: '' }];
  if (syntax === 'filter' || syntax === 'frame') return [markFor(tokens[0])];
  if (units.some((unit) => unit.tokens.some(({ type }) => type === 'visible'))) return [{ how: 'unknown', body: '' }];
  return splitParts(textOfCall(units)).map((part) => {
    if (part.how !== 'id' && part.how !== 'name') return part;
    // An edit may have left CSS that is no longer an id or a name.
    const how = (['id', 'name'] as const).find((method) => argumentFor(method, part) !== undefined) ?? 'css';
    return { ...part, how };
  });
}

const textOfCall = (units: readonly Unit[]): string =>
  units.map(({ prefix = '', lead, tokens }) => prefix + lead + tokens.map(({ source }) => source).join('')).join('');

function markFor(token: Token | undefined): ByPart {
  if (token?.type === 'position') return { how: 'item', body: String(token.index) };
  const isKnown = token?.type === 'visible' ? token.isVisible : token?.type === 'frame' && !token.isAny;
  return { how: isKnown ? (token?.type as 'visible' | 'frame') : 'unknown', body: '' };
}
