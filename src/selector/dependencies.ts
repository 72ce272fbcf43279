import { callOf, callsOf, queryCall, sourceOf, splitAtFrame, subjectOf, textsOf, type Unit } from './locator.js';

/** An element that a locator depends on, though it is neither the target nor around it in the same document. */
export interface Dependency {
  locator: Unit[];
  /** For a filter, what it asks for, anywhere in its frame. A frame has none. */
  inner?: Unit[];
  /**
   * The whole locator with this piece replaced, if the replacement can stand in its place. What a filter narrows must
   * stay if it is `isStillThere`: a list in place of its row would let the step reach into other rows.
   */
  splice(replacement: Unit[], isStillThere: (filtered: Unit) => boolean): Unit[] | undefined;
  /** For a filter that asks for an element by a text: the whole locator, filtered by that text alone. */
  byText?: Unit[];
}

/** The frames that a locator enters, and the elements that its `has` filters and `:has()` ask for. */
export function dependenciesOf(units: readonly Unit[]): Dependency[] {
  return units.flatMap((unit, index): Dependency[] => {
    const before = units.slice(0, index);
    const after = units.slice(index + 1);
    const last = unit.tokens.at(-1);
    if (last?.type === 'frame' && !last.isAny)
      return [{ locator: before, splice: (frame) => [...frame, unit, ...after] }];
    const isCss = unit.syntax === 'css';
    if (last?.type !== 'nested' || last.how !== 'has' || (isCss && unit.tokens.length === 1)) return [];
    const outer = isCss ? [...before, { ...unit, tokens: unit.tokens.slice(0, -1) }] : before;
    const splice: Dependency['splice'] = (replacement, isStillThere) => {
      const calls = callsOf(replacement);
      const count = callsOf(outer).length;
      const start = calls.slice(0, count).flat();
      const inner = calls.slice(count).flat();
      const filter = { ...last, inner, source: '' };
      const end = start.at(-1);
      if (!end || inner.length === 0) return undefined;
      const [was, is] = [outer, start].map((some) => some[subjectOf(some)]);
      if (was && isStillThere(was) && (!is || sourceOf(is) !== sourceOf(was))) return undefined;
      if (!isCss) return [...start, callOf('filter', filter), ...after];
      const isOneSelector = calls.length === count + 1 && [end, ...inner].every(({ syntax }) => syntax === 'css');
      return isOneSelector ? [...start.with(-1, { ...end, tokens: [...end.tokens, filter] }), ...after] : undefined;
    };
    const anywhere = last.inner.map((next, at) => (at === 0 && next.syntax === 'css' ? { ...next, lead: '' } : next));
    const [text, another] = last.inner.flatMap(textsOf);
    const byText =
      text?.match === 'loose' && !another && !isCss
        ? [...before, queryCall({ by: 'has-text', text }), ...after]
        : undefined;
    const inner = [...splitAtFrame(outer).frame, ...anywhere];
    return [{ locator: [...outer, ...last.inner], inner, splice, byText }];
  });
}
