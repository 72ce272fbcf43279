// `b.locator(a)` and `a.within(b)` hold `a` as one nested selector. Its texts and tokens are judged and edited like
// those of any other call only if it is laid out after `b`.
import type { Unit } from '../locator.js';
import { printSelector } from './print.js';

/** Whether nested units find the same when they follow their scope. A position, for one, would count across scopes. */
export function canFollowScope(units: readonly Unit[]): boolean {
  const isLocal = ({ syntax, prefix, tokens }: Unit): boolean =>
    syntax !== 'frame' &&
    !prefix?.startsWith('*') &&
    tokens.every((token) => {
      if (token.type === 'position') return syntax !== 'filter';
      return token.type === 'nested'
        ? token.how !== 'and' && token.how !== 'or'
        : token.type !== 'other' || syntax !== 'opaque';
    });
  return units.length > 0 && units[0]?.syntax !== 'filter' && units.every(isLocal);
}

export function layOutChains(units: Unit[]): Unit[] {
  return units.flatMap((unit, index) => {
    const [token] = unit.tokens;
    if (token?.type !== 'nested' || token.how !== 'chain' || index === 0 || !canFollowScope(token.inner)) return [unit];
    const inner = layOutChains(token.inner);
    return inner.with(0, {
      ...(inner[0] as Unit),
      laidOut: { from: unit, length: inner.length, spelling: printSelector(inner) },
    });
  });
}

/** Nests again what has not been changed, so that a selector stays the name that it was. */
export function restoreChains(units: readonly Unit[]): Unit[] {
  const [first, ...rest] = units;
  if (!first) return [];
  const at = rest.findIndex(
    ({ laidOut }, index) =>
      laidOut &&
      rest[index + laidOut.length]?.startsCall !== false &&
      printSelector(rest.slice(index, index + laidOut.length)) === laidOut.spelling,
  );
  const laidOut = rest[at]?.laidOut;
  if (!laidOut) return [...units];
  return [first, ...rest.slice(0, at), ...restoreChains([laidOut.from, ...rest.slice(at + laidOut.length)])];
}
