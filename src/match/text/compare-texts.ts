import { perText } from '../../portable/memo.js';
import { brokenText, type Fault } from './broken-text.js';
import { type Conflict, changesCode, changesProperName, conflictBetween, isProperName } from './meaning.js';
import { FIELD_FILLER, FILLER, SYNONYMS } from './synonyms.js';
import { conceptOf, SIGN, sameText, without, wordsOf } from './words.js';

export type TextComparison =
  | { answer: 'same' }
  /** `sharesWord`: a telling word has stayed. */
  | { answer: 'unknown'; sharesWord: boolean }
  | { answer: 'conflict'; key: Conflict | Fault | 'other-number' | 'other-sign' | 'other-name' | 'other-unit' };

/** What an element said and says, and whether that is the same. `data` may differ, so it was not compared. */
export type Wording = { before: string; now: string } & (
  | TextComparison
  | { answer: 'data' }
  | { answer: 'conflict'; key: 'other-choice' | 'opposite-markup' }
);

export interface TextSetting {
  /** A `caption` is a control's, and may gain or lose an icon. A `label` is a field's, and also says how to fill it. */
  kind?: 'caption' | 'label' | 'text';
  /** Its numbers may differ. */
  isData?: boolean;
  /** Texts around the element, whose words it may repeat or leave to them. */
  context?: string[];
  /** The texts of its look-alikes. A word that they have too tells nothing. */
  rivals?: string[];
}

const SAME: TextComparison = { answer: 'same' };

/** Rule "meaning": whether two texts say the same. It lists what may differ, so an unknown word never helps. */
export function compareTexts(before: string, now: string, setting: TextSetting = {}): TextComparison {
  if (before === now) return SAME;
  const { kind = 'text', isData = false, context = [], rivals = [] } = setting;
  const fault = brokenText(before, now, isData);
  if (fault) return { answer: 'conflict', key: fault };
  const [was = '', is = ''] = withoutWhatMayDiffer([before, now], kind, isData);
  if (was === is || sameText(was, is)) return SAME;
  const numbers = [was, is].map(numbersIn);
  if (numbers.every(Boolean) && numbers[0] !== numbers[1]) return { answer: 'conflict', key: 'other-number' };
  const oldSigns = signsIn(was);
  const newSigns = signsIn(is);
  if (oldSigns && newSigns && oldSigns !== newSigns) return { answer: 'conflict', key: 'other-sign' };

  const keepsFigures = oldSigns === newSigns && numbers[0] === numbers[1];
  if (keepsFigures && wordsOf(was + is).length === 0) return SAME;
  const gistOf = kind === 'label' ? gistOfLabel : gistOfText;
  if (keepsFigures && spellsOut(gistOf(was), gistOf(is), new Set(context.flatMap(gistOf)))) return SAME;
  const key = conflictOf(was, is, kind);
  if (key) return { answer: 'conflict', key };
  return { answer: 'unknown', sharesWord: keepsFigures && sharesTellingWord(was, is, rivals, gistOf) };
}

/** The same, with the two texts. */
export const wordingFrom = (before: string, now: string, setting?: TextSetting): Wording => ({
  before,
  now,
  ...compareTexts(before, now, setting),
});

/** Whether two texts have a word in common that is no filler, and that none of the `rivals` has. */
export function sharesTellingWord(a: string, b: string, rivals: string[] = [], gistOf = gistOfText): boolean {
  const telling = without(gistOf(a), rivals.flatMap(gistOf)).filter(
    (word) => !/^(\d+|[a-z]{1,2}|and|for|with)$/.test(word),
  );
  return without(telling, gistOf(b)).length < telling.length;
}

/** A sign that stands apart at either end of some words, as in "+ Add" or "Next →". */
const ICON = /^(\p{S}\ufe0f?)+\s+(?=\p{L})|(?<=\p{L})\s+(\p{S}\ufe0f?)+$/gu;
/** The number on a badge, as in "Inbox (3)". */
const COUNT = /(?<=\S)\s*\(\d+\)$/;
const NUMBER = /\d+([.,:]\d+)*/g;

function withoutWhatMayDiffer(texts: string[], kind: TextSetting['kind'], isData: boolean): string[] {
  if (isData) return texts.map((text) => text.replace(NUMBER, '0'));
  if (kind === 'text') return texts;
  const bothHaveIcons = texts.every((text) => text.match(ICON));
  return texts.map((text) => (bothHaveIcons ? text : text.replace(ICON, '')).replace(COUNT, ''));
}

const numbersIn = (text: string): string => (text.match(NUMBER) ?? []).join(' ');

const signsIn = (text: string): string => (text.match(SIGN) ?? []).map(conceptOf).join(' ');

function conflictOf(
  before: string,
  now: string,
  kind: TextSetting['kind'],
): Conflict | 'other-name' | 'other-unit' | undefined {
  const arePeople = kind === 'text' && isProperName(before) && isProperName(now);
  if (arePeople || changesProperName(before, now)) return 'other-name';
  if (changesCode(before, now)) return 'other-unit';
  const conflict = conflictBetween(before, now);
  // A label gives no order, so its verbs say little.
  return kind === 'label' && conflict !== 'opposite' && conflict !== 'negated' ? undefined : conflict;
}

/** Whether two gists are the same, or the longer only adds words that the context has given. */
function spellsOut(a: string[], b: string[], given: ReadonlySet<string>): boolean {
  const [short = [], long = []] = [a, b].sort((one, other) => one.length - other.length);
  if (short.length === 0) return false;
  if (short.join('') === long.join('')) return true;
  let kept = 0;
  for (const word of long) {
    if (word === short[kept]) kept++;
    else if (!given.has(word)) return false;
  }
  // Under the heading "Delete account", "Delete" still says what happens, and "Account" does not.
  return kept === short.length && short.some((word) => !given.has(word) || FIRST_SYNONYM.has(word));
}

const FIRST_SYNONYM = new Map(
  SYNONYMS.flatMap((group) => group.map((wording) => [wording, group[0] as string] as const)),
);
const STARTS_A_PHRASE = new Set([...FIRST_SYNONYM.keys()].map((wording) => wording.split(' ')[0]));
const LONGEST_SYNONYM = Math.max(...[...FIRST_SYNONYM.keys()].map((wording) => wording.split(' ').length));

export const gistOfText = perText((text) => gist(text, FILLER));
const gistOfLabel = perText((text) => gist(text, FIELD_FILLER));

/** The words that carry a text's meaning, in order, each once and in one spelling. */
function gist(text: string, filler: ReadonlySet<string>): string[] {
  const words = wordsOf(text.replace(/^\s*go to\b/i, '').replaceAll('&', ' and '));
  const kept: string[] = [];
  for (let at = 0; at < words.length; ) {
    let length = STARTS_A_PHRASE.has(words[at]) ? Math.min(LONGEST_SYNONYM, words.length - at) : 1;
    while (length > 1 && !FIRST_SYNONYM.has(words.slice(at, at + length).join(' '))) length--;
    const wording = words.slice(at, at + length).join(' ');
    at += length;
    // The last letter of "Plan A" is no article.
    const isFiller = filler.has(wording) && !(wording.length === 1 && at === words.length);
    if (!isFiller) kept.push(FIRST_SYNONYM.get(wording) ?? inAmericanSpelling(wording));
  }
  return [...new Set(kept)];
}

const inAmericanSpelling = perText((word) =>
  word
    .replace(/(?<=[a-z]{3})our(?=$|s$|ite)/, 'or')
    .replace(/(?<=[a-z]{4})is(?=e$|ation)/, 'iz')
    .replace(/(?<=[a-z]{3})ogue$/, 'og'),
);
