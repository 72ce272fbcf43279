import { ENTER_FRAME, joinParts, splitSelector } from './split-selector.js';
import { splitAtFrame, subjectOf, toUnits } from './units.js';

/** An element that a selector depends on, though it is neither the target nor around it in the same document. */
export interface Pivot {
  selector: string;
  /** The whole selector with this piece replaced, if the replacement can stand in its place. */
  splice(replacement: string): string | undefined;
}

/** The frames that a selector enters, and the elements that its `has` filters ask for. */
export function pivotsOf(selector: string): Pivot[] {
  const parts = splitSelector(selector);
  return parts.flatMap((part, index): Pivot[] => {
    const before = joinParts(parts.slice(0, index));
    if (index === 0) return [];
    if (part.source === ENTER_FRAME) {
      return [{ selector: before, splice: (replacement) => `${replacement} >> ${joinParts(parts.slice(index))}` }];
    }
    if (part.engine !== 'internal:has') return [];
    const splice = (replacement: string): string | undefined => {
      if (!replacement.startsWith(`${before} >> `)) return undefined;
      const source = `internal:has=${JSON.stringify(replacement.slice(before.length + 4))}`;
      return joinParts(parts.with(index, { ...part, source }));
    };
    return [{ selector: `${before} >> ${JSON.parse(part.body)}`, splice }];
  });
}

/** Whether a match depends on nothing but the element's own name and markup, and its ancestors' markup. */
export function isSelfContained(selector: string): boolean {
  const units = toUnits(splitAtFrame(selector).inner);
  const subject = subjectOf(units);
  return units.every(({ syntax, lead, tokens, query }, index) => {
    if (query)
      return (
        syntax === 'query' &&
        (index === subject || query.by === 'testid' || (query.by === 'role' && !query.name)) &&
        !(query.by === 'role' && query.states.length > 0)
      );
    return (
      syntax === 'css' &&
      !/[+~]/.test(lead) &&
      tokens.every(({ type }) => ['tag', 'id', 'class', 'attribute'].includes(type))
    );
  });
}
