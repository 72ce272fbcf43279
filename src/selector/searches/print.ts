import type { Token, Unit } from '../locator.js';
import type { Mark, SearchPart, SearchSyntax } from './syntax.js';

const NOTHING = { how: 'unknown', body: '' } as const;

/** The parts that one call adds. What no search can ask for, such as a label, is a part that finds nothing. */
export function partsOfCall<Way extends string>(syntax: SearchSyntax<Way>, units: Unit[]): SearchPart<Way>[] {
  const [first] = units as [Unit];
  if (first.query) return [NOTHING];
  if (first.syntax === 'filter' || first.syntax === 'frame') return [markFor(first.tokens[0])];
  if (units.some(({ tokens }) => tokens.some(({ type }) => type === 'visible'))) return [NOTHING];
  return syntax.split(units.map(textOf).join(''));
}

const textOf = ({ prefix = '', lead, tokens }: Unit): string =>
  prefix + lead + tokens.map(({ source }) => source).join('');

function markFor(token: Token | undefined): { how: Mark; body: string } {
  if (token?.type === 'position') return { how: 'item', body: String(token.index) };
  const isKnown = token?.type === 'visible' ? token.isVisible : token?.type === 'frame' && !token.isAny;
  return isKnown ? { how: token?.type as 'visible' | 'frame', body: '' } : NOTHING;
}
