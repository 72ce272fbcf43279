import { argumentOf, type TextArgument, type Token, type Unit } from './locator.js';

/** The locator, looking for other words where it looked for these, and in the same way. */
export function withText(units: readonly Unit[], asked: TextArgument, value: string): Unit[] {
  const renew = (token: Token): Token => {
    if (token.type === 'text' && token.text.value === asked.value) return { ...token, source: token.write(value) };
    const isIt = token.type === 'attribute' && token.value === asked.value;
    return isIt ? { ...token, source: token.write(token.name, value) } : token;
  };
  return units.map((unit): Unit => {
    const { query, tokens } = unit;
    if (!query) return { ...unit, tokens: tokens.map(renew) };
    if (argumentOf(query)?.value !== asked.value) return unit;
    const text = { ...asked, value };
    return {
      ...unit,
      tokens: [{ type: 'query', source: '' }],
      query: query.by === 'role' ? { ...query, name: text } : { ...query, text },
    };
  });
}
