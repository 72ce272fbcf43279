import type { Facts } from '../../snapshot/facts.js';

const MOST_PHRASES = 4;

/**
 * What a field may want repeated as a confirmation: what its prompt quotes or sets apart, its placeholder, and the longest
 * run of its words that the page has elsewhere too, such as an item's name.
 */
export function phrasesToType({ label, before, attrs, ref }: Facts, page: Facts[]): string[] {
  const prompt = label || before;
  const quotedOnes = Array.from(
    prompt.matchAll(/["“„«'‘]\s*(.+?)\s*["”“»'’]|\b(\p{Lu}{3,})\b/gu),
    ([, inside, capitals]) => inside ?? capitals,
  );
  const texts = page.flatMap((other) =>
    other.ref === ref || other.text.includes(prompt) ? [] : [other.text, other.name],
  );
  const words = prompt.split(/\s+/);
  const runs = words.flatMap((_, start) =>
    words.slice(start).map((__, length) => words.slice(start, start + length + 1).join(' ')),
  );
  const repeated = runs
    .filter((run) => run !== prompt && /\p{L}{3}/u.test(run) && texts.some((text) => ` ${text} `.includes(` ${run} `)))
    .sort((a, b) => b.length - a.length);
  const phrases = [...quotedOnes, attrs.placeholder, ...repeated].filter((phrase) => phrase !== undefined);
  return [...new Set(phrases)].filter(Boolean).slice(0, MOST_PHRASES);
}
