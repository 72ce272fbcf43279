import { ENTER_FRAME, joinParts, splitSelector } from './split-selector.js';
import { fromUnits, sourceOf, splitAtFrame, toUnits } from './units.js';

/** An element that a selector depends on, though it is neither the target nor around it in the same document. */
export interface Pivot {
  selector: string;
  /** For a filter, what it asks for, anywhere in its frame. A frame has none. */
  inner?: string;
  /** The whole selector with this piece replaced, if the replacement can stand in its place. */
  splice(replacement: string): string | undefined;
}

/** The frames that a selector enters, and the elements that its `has` filters and `:has()` ask for. */
export function pivotsOf(selector: string): Pivot[] {
  if (!/enter-frame|:has[=(]/.test(selector)) return [];
  const units = toUnits(selector);
  return units.flatMap((unit, index): Pivot[] => {
    const before = fromUnits(units.slice(0, index));
    const after = units
      .slice(index + 1)
      .map((next) => next.lead + sourceOf(next))
      .join('');
    const source = sourceOf(unit);
    if (source === ENTER_FRAME) return [{ selector: before, splice: (frame) => `${frame} >> ${source}${after}` }];
    if (source.startsWith(HAS)) {
      const write = (outer: string, inner: string): string => `${outer} >> ${HAS}${JSON.stringify(inner)}${after}`;
      return [filterPivot(before, JSON.parse(source.slice(HAS.length)) as string, write)];
    }
    const last = unit.syntax === 'css' ? (unit.tokens.at(-1)?.source ?? '') : '';
    if (!last.startsWith(':has(') || unit.tokens.length === 1) return [];
    const write = (outer: string, inner: string): string | undefined =>
      [...toUnits(inner), ...toUnits(outer).slice(-1)].every(({ syntax }) => syntax === 'css') &&
      !inner.includes(' >> ')
        ? `${outer}:has(${inner})${after}`
        : undefined;
    return [
      filterPivot(fromUnits(units.slice(0, index + 1)).slice(0, -last.length), last.slice(':has('.length, -1), write),
    ];
  });
}

const HAS = 'internal:has=';

function filterPivot(outer: string, inner: string, write: (outer: string, inner: string) => string | undefined): Pivot {
  return {
    selector: `${outer} >> ${inner}`,
    inner: splitAtFrame(outer).frame + inner.replace(/^\s*[>+~]/, ''),
    splice(replacement) {
      const parts = splitSelector(replacement);
      const count = splitSelector(outer).length;
      return parts.length > count ? write(joinParts(parts.slice(0, count)), joinParts(parts.slice(count))) : undefined;
    },
  };
}
