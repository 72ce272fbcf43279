import { callsOf, sourceOf, type Unit } from './locator.js';

/** Two locators without the calls that they both end in: `.todo` and `.task` for the first item of each. */
export function changedStart(stale: readonly Unit[], healed: readonly Unit[]): [Unit[], Unit[]] {
  const from = callsOf(stale);
  const to = callsOf(healed);
  while (from.length > 1 && to.length > 1 && spellingOf(from.at(-1)) === spellingOf(to.at(-1))) {
    from.pop();
    to.pop();
  }
  return [from.flat(), to.flat()];
}

/** Whether a locator is these calls, or goes on from them. */
export const startsWith = (locator: readonly Unit[], start: readonly Unit[]): boolean =>
  spellingOf(locator.slice(0, start.length)) === spellingOf(start) && locator[start.length]?.startsCall !== false;

/** A locator with a heal made in it, if it starts with the calls that the heal changed. */
export function withHealedStart(locator: Unit[], stale: Unit[], healed: Unit[]): Unit[] | undefined {
  const [from, to] = changedStart(stale, healed);
  return startsWith(locator, from) ? [...to, ...locator.slice(from.length)] : undefined;
}

/**
 * A locator with as much of a heal as its start has in common with the stale one: after `.row .drop` became
 * `.line .remove`, `.row:has-text("Bo")` is `.line:has-text("Bo")`. Gives `undefined` if that changes nothing.
 */
export function withHealedTokens(locator: Unit[], stale: Unit[], healed: Unit[]): Unit[] | undefined {
  const own = piecesOf(locator);
  const was = piecesOf(stale);
  const is = piecesOf(healed);
  if (was.length !== is.length) return undefined;
  const differing = own.findIndex((piece, index) => spellingOf([piece]) !== spellingOf(was.slice(index, index + 1)));
  const shared = differing < 0 ? own.length : differing;
  const carried = [...is.slice(0, shared), ...own.slice(shared)];
  return spellingOf(carried) === spellingOf(own) ? undefined : carried;
}

const spellingOf = (units: readonly Unit[] = []): string =>
  units.map((unit) => `${unit.startsCall ? '\0' : ''}${unit.prefix ?? ''}${unit.lead}${sourceOf(unit)}`).join('');

/** One unit for each token. */
const piecesOf = (units: Unit[]): Unit[] =>
  units.flatMap((unit) =>
    unit.tokens.map((token, index) => ({
      ...(index === 0 ? unit : { syntax: unit.syntax, startsCall: false, lead: '' }),
      tokens: [token],
    })),
  );
