import { perObject } from '../portable/memo.js';
import { type ElementRecord, type SeenElement, titleOf } from './element-record.js';
import { namesOf } from './hooks.js';
import type { Pair } from './pair.js';
import { conceptOf, conceptsIn, hasWords, PART_WORDS, stateOf } from './text/words.js';

const LONGEST_PREFIX = 3; // A first word this short, such as `fa` or `ui`, is a library's.

/** The words that say what an element with no caption is: the last telling one of each of its names. */
export const subjectsOf = ({ target, record }: Pair): string[] => subjectsIn(record)(target);

const subjectsIn = perObject(({ rivals }: ElementRecord) =>
  perObject((target: SeenElement) => {
    const isCopy = (rival: SeenElement): boolean =>
      rival.icon === target.icon && rival.classes[0] === target.classes[0] && titleOf(rival) === titleOf(target);
    const others = rivals.filter((rival) => !isCopy(rival)).flatMap(namesOf);
    const names = [...namesOf(target), target.attrs.name ?? '', ...target.icon.split(' ')].filter(
      (name) => !others.includes(name),
    );
    const sign = target.text && !hasWords(target.text) ? [conceptOf(target.text)] : [];
    return [...sign, ...names.flatMap((name) => subjectOf(name) ?? [])];
  }),
);

/** `last` in `pager-last-button`. */
export function subjectOf(name: string): string | undefined {
  const telling = withoutPrefix(name).filter((word) => !PART_WORDS.has(word) && !/\d/.test(word));
  return telling.findLast((word) => !stateOf(word)) ?? telling.at(-1);
}

/** The words of a name, without the short one that a library puts before all of its own. */
export function withoutPrefix(name: string): readonly string[] {
  const words = conceptsIn(name);
  const { length = 0 } = words[0] ?? {};
  return length < LONGEST_PREFIX || (length === LONGEST_PREFIX && words.length > 1) ? words.slice(1) : words;
}
