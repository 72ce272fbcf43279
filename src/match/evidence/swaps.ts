import { subjectOf, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { isTestId, testIdOf } from '../element-record.js';
import type { Question } from '../question.js';
import { wordsOfName } from '../text/words.js';
import type { Pairing } from './pairing.js';

/** A name that the locator asks for, and the one that has taken its place but for one word. */
export interface Swap {
  asked: string;
  heir: string;
  was: string;
  is: string;
  isClass: boolean;
  /** The word is the last in a name of the element itself, where a variant is mostly written. */
  isOwnEnding: boolean;
}

type Asked = Pick<Swap, 'asked' | 'isClass'>;

/** The swaps among the ids, test ids, names and classes in the stale part of the locator. */
export function swapsIn({ target, candidate, question }: Pairing): Swap[] {
  const { units, scope } = question;
  const subject = subjectOf(units);
  return units.flatMap((unit, index) => {
    const isOwn = index >= subject;
    const asked = index < (scope?.units ?? 0) ? [] : namesAsked(unit, question);
    if (asked.length === 0) return [];
    const [had = [], has = []] = [target, candidate].map((element) =>
      (isOwn ? [element] : element.lineage).flatMap(namesOf),
    );
    const gained = has.filter((name) => !had.includes(name));
    return asked
      .filter((name) => had.includes(name.asked) && !has.includes(name.asked))
      .flatMap((name) => gained.flatMap((heir) => swapOf(name, heir, isOwn) ?? []));
  });
}

const namesOf = (markup: Markup): string[] => [
  markup.attrs.id ?? '',
  markup.attrs.name ?? '',
  testIdOf(markup),
  ...markup.classes,
];

function namesAsked({ query, tokens }: Unit, question: Question): Asked[] {
  if (query?.by === 'testid') return [{ asked: query.text.value, isClass: false }];
  return tokens.flatMap((token) => {
    if (token.type === 'id' || token.type === 'class') return [{ asked: token.value, isClass: token.type === 'class' }];
    const isName =
      token.type === 'attribute' && (/^(id|name|class)$/.test(token.name) || isTestId(token.name, question));
    return isName ? [{ asked: token.value, isClass: token.name === 'class' }] : [];
  });
}

function swapOf(name: Asked, heir: string, isOwn: boolean): Swap | undefined {
  const [old, current] = [wordsOfName(name.asked), wordsOfName(heir)];
  const [at, another] = [...old.keys()].filter((index) => old[index] !== current[index]);
  if (old.length < 2 || old.length !== current.length || at === undefined || another !== undefined) return undefined;
  if (isOfARelease(old, at) || isOfARelease(current, at)) return undefined;
  return { ...name, heir, was: old[at] ?? '', is: current[at] ?? '', isOwnEnding: isOwn && at === old.length - 1 };
}

/** The `old` of `old-save` and the `2` of `save-v2` say which release a name is of, and nothing about its element. */
const isOfARelease = (words: string[], at: number): boolean =>
  /^(old|new|legacy)$/.test(words[at] ?? '') || words[at - 1] === 'v';
