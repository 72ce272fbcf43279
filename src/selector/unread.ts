import type { Unit } from './locator.js';

/** What is mentioned in those of a unit's tokens that are not taken apart. */
export function unreadIn({ tokens }: Unit): NonNullable<Unit['unread']> {
  const sources = tokens.flatMap(({ type, source }) => (/^(nested|state|other)$/.test(type) ? [source] : []));
  const hasText = sources.some((source) => /\btext\b|\[name=|label=|normalize-space|\(\s*\.\s*,/.test(source));
  const classes = sources.flatMap((source) => (source.includes('not') ? [] : (source.match(/(?<=\.)[\w-]+/g) ?? [])));
  const quoted = sources.flatMap((source) => (source.includes('not') ? [] : (source.match(/"[^"]+"|'[^']+'/g) ?? [])));
  return { hasText, classes, texts: quoted.map((text) => text.slice(1, -1)) };
}
