import type { Effect } from './effect.js';
import { digestOfLine, type Hide, isOfWords } from './to-baseline.js';

/** From 0 to 1: how far a page's lines are as an action left them on the green run. `undefined` if it changed none. */
export function shareShown(
  { came = [], went = [] }: Pick<Effect, 'came' | 'went'>,
  lines: string[],
  hide: Hide,
): number | undefined {
  const present = new Set(lines.map((line) => digestOfLine(line, hide)));
  const shareOf = (recorded: string[], isThere: boolean): number[] => {
    const worded = recorded.filter(isOfWords);
    return worded.length > 0 ? [worded.filter((line) => present.has(line) === isThere).length / worded.length] : [];
  };
  const shares = [...shareOf(came, true), ...shareOf(went, false)];
  return shares.length > 0 ? Math.min(...shares) : undefined;
}
