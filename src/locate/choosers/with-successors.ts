import type { Question } from '../../match/question.js';
import type { Unit } from '../../selector/locator.js';

/** The locator with each name and text that the app's source has replaced, or `undefined` if it has none of them. */
export function withSuccessors(
  { units, purpose }: Question,
  successors: ReadonlyMap<string, string>,
): Unit[] | undefined {
  const renew = <Value extends { value: string }>(old: Value): Value => ({
    ...old,
    value: successors.get(old.value) ?? old.value,
  });
  const renamed = units.map((unit): Unit => {
    const { query, tokens } = unit;
    if (!query)
      return {
        ...unit,
        tokens: tokens.map((token) => ('value' in token && token.type !== 'tag' ? renew(token) : token)),
      };
    // In an assertion, the text that a locator looks for is an expected value.
    if (query.by !== 'testid' && (purpose.asserts || query.by.startsWith('has-'))) return unit;
    return {
      ...unit,
      query:
        query.by === 'role'
          ? { ...query, name: query.name && renew(query.name) }
          : { ...query, text: renew(query.text) },
    };
  });
  return JSON.stringify(renamed) === JSON.stringify(units) ? undefined : renamed;
}
