import { joinParts, splitSelector } from './split-selector.js';
import { toUnits } from './units.js';

/** Two selectors without the parts that they both end in: `.todo` and `.task` for the first item of each. */
export function changedStart(stale: string, healed: string): [string, string] {
  const [from, to] = [splitSelector(stale), splitSelector(healed)];
  while (from.length > 1 && to.length > 1 && from.at(-1)?.source === to.at(-1)?.source) {
    from.pop();
    to.pop();
  }
  return [joinParts(from), joinParts(to)];
}

/**
 * `selector` with as much of a heal as its start has in common with the stale selector: after `.row .drop` became
 * `.line .remove`, `.row:has-text("Bo")` is `.line:has-text("Bo")`. Gives `undefined` if that changes nothing.
 */
export function carryOverStart(selector: string, stale: string, healed: string): string | undefined {
  const [from, to] = changedStart(stale, healed);
  if (selector === from || selector.startsWith(`${from} >> `)) return to + selector.slice(from.length);
  const [own, was, is] = [piecesOf(selector), piecesOf(stale), piecesOf(healed)];
  if (was.length !== is.length) return undefined;
  const differing = own.findIndex((piece, index) => piece !== was[index]);
  const shared = differing < 0 ? own.length : differing;
  const carried = [...is.slice(0, shared), ...own.slice(shared)].join('');
  return carried === own.join('') ? undefined : carried;
}

const piecesOf = (selector: string): string[] =>
  toUnits(selector).flatMap(({ lead, tokens }) =>
    tokens.map(({ source }, index) => (index === 0 ? lead : '') + source),
  );
