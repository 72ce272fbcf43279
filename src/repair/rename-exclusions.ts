import type { Sighting } from '../match/element-record.js';
import { lastingWords } from '../match/generated.js';
import { overlap } from '../match/words.js';
import { cssName } from '../selector/css-units.js';
import type { Token, Unit } from '../selector/units.js';

/** Points each `:not(.name)` whose class has left the page at the class that took its place, if one clearly did. */
export function renameExclusions(units: Unit[], candidates: Sighting[]): Unit[] {
  const rename = (token: Token): Token => {
    const [, name] = /^:not\(\.([\w-]+)\)$/.exec(token.source) ?? [];
    const inUse = name ? [...new Set(candidates.flatMap(({ classes }) => classes))] : [];
    if (!name || inUse.includes(name)) return token;
    // A release changes a class's prefix more often than the word that it ends in.
    const words = lastingWords(name);
    const [heir] = inUse
      .filter((other) => lastingWords(other).includes(words.at(-1) ?? ''))
      .sort((a, b) => overlap(words, lastingWords(b)) - overlap(words, lastingWords(a)));
    return heir ? { ...token, source: `:not(.${cssName(heir)})` } : token;
  };
  return units.map((unit) => ({ ...unit, tokens: unit.tokens.map(rename) }));
}
