import { DISTINCT } from './limits.js';
import { escapePattern } from './text.js';

const ECHO_START = 16; // Texts are cut short, so this much of a value's start counts as the value.
const CLUE_START = 3; // Letters by which the values that a text may repeat are looked up.
const GROUPED_DIGITS = 6; // A value with this many may be a number that pages show in groups.

/** A place where a text repeats one of the values. */
export interface Echo {
  start: number;
  end: number;
  /** The value's index. */
  value: number;
  /** The text stops before the value does. */
  isCut: boolean;
}

const ENDS_HERE = /…|\.\.\.|["']|\s*$/y;
/** What pages and addresses put between words, whatever was typed there. */
const JOINER = '(?:[\\s_+./()-]|%20|&nbsp;)';
const JOINERS = new RegExp(JOINER, 'g');
/** Marks that start no escape. */
const MARK = "[\\s!-$'-/:-@[\\]-`{-~]";
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

interface Watched {
  text: string;
  /** Letters that every echo has, in lower case. Patterns are slow to compile, and most texts lack these. */
  clue: string;
  /** Its first letters in capitals, which an echo has unless it is escaped. Most alphabets give no other clue. */
  letters: string;
  /** `start` finds the start of the value, and `rest` are the patterns of its remaining letters and gaps. */
  search?: { start: RegExp; rest: string[] };
}

/** Finds values in texts, also in capitals, in groups, escaped for an address, HTML or JSON, or cut short. */
export class EchoFinder {
  private readonly watched: Watched[] = [];
  /** The values' indexes by the start of their clues. A run may type thousands, and a text is near to few. */
  private readonly byClue = new Map<string, number[]>();
  private readonly patterns = new Map<string, RegExp>();

  constructor(values: readonly string[] = []) {
    for (const value of values) this.add(value);
  }

  add(text: string): void {
    const runs = text.slice(0, ECHO_START).match(/[a-z\d]+/gi) ?? [];
    const clue = runs.sort((a, b) => b.length - a.length)[0]?.toLowerCase() ?? '';
    const start = clue.length < CLUE_START ? '' : clue.slice(0, CLUE_START);
    const alike = this.byClue.get(start) ?? [];
    this.byClue.set(start, alike);
    alike.push(this.watched.length);
    this.watched.push({ text, clue, letters: /^\p{L}{1,3}/u.exec(text)?.[0].toLowerCase().toUpperCase() ?? '' });
  }

  /** In reading order. Of two that overlap the longer counts, so values that start alike are told apart. */
  find(text: string, counts: (value: number) => boolean = () => true): Echo[] {
    if (this.watched.length === 0) return [];
    const all: Echo[] = [];
    const lower = text.toLowerCase();
    const joined = lower.replace(JOINERS, '');
    const plain = /[%&\\]/.test(text) ? undefined : joined.toUpperCase();
    for (const value of this.nearTo([lower, joined])) {
      const watched = this.watched[value] as Watched;
      if (!lower.includes(watched.clue) && !joined.includes(watched.clue)) continue;
      if (plain?.includes(watched.letters) === false || !counts(value)) continue;
      watched.search ??= searchFor(watched.text);
      const { start, rest } = watched.search;
      let done = 0;
      for (const match of text.matchAll(start)) {
        const found = match.index >= done && this.follow(text, match.index + match[0].length, rest);
        if (!found) continue;
        all.push({ start: match.index, value, ...found });
        done = found.end;
      }
    }
    const kept: Echo[] = [];
    for (const echo of all.sort((a, b) => a.start - b.start || b.end - a.end || Number(a.isCut) - Number(b.isCut))) {
      if (echo.start >= (kept.at(-1)?.end ?? 0)) kept.push(echo);
    }
    return kept;
  }

  private nearTo(texts: string[]): number[] {
    const near = new Set([this.byClue.get('')]);
    for (const text of texts)
      for (let at = 0; at + CLUE_START <= text.length; at++) near.add(this.byClue.get(text.slice(at, at + CLUE_START)));
    return [...near].flatMap((values) => values ?? []).sort((a, b) => a - b);
  }

  private follow(text: string, from: number, pieces: string[]): Pick<Echo, 'end' | 'isCut'> | undefined {
    let end = from;
    for (const piece of pieces) {
      const pattern = this.patterns.get(piece) ?? new RegExp(piece, 'yiu');
      this.patterns.set(piece, pattern);
      pattern.lastIndex = end;
      if (!pattern.test(text)) {
        ENDS_HERE.lastIndex = end;
        return ENDS_HERE.test(text) ? { end, isCut: true } : undefined;
      }
      end = pattern.lastIndex;
    }
    return { end, isCut: false };
  }
}

function searchFor(value: string): NonNullable<Watched['search']> {
  if (value.length >= DISTINCT) {
    const pieces = piecesOf(value);
    return { start: new RegExp(pieces.slice(0, ECHO_START).join(''), 'giu'), rest: pieces.slice(ECHO_START) };
  }
  const forms = [...new Set([value, value.toUpperCase()])].map((form) => piecesOf(form).join(''));
  const word = `(?:(?<![\\p{L}\\p{N}])|(?<=%[\\dA-F]{2}))(?:${forms.join('|')})(?![\\p{L}\\p{N}])`;
  return { start: new RegExp(word, 'gu'), rest: [] };
}

/** One pattern for each letter or digit of a value, and one for each gap between them. */
function piecesOf(value: string): string[] {
  const digits = value.replace(/\D/g, '').length;
  // Card numbers, phone numbers and codes are shown in other groups than they were typed in.
  const isGrouped = digits >= GROUPED_DIGITS || (digits > 0 && /^\S{10,}$/.test(value));
  const parts = value.match(/[\p{L}\p{N}]|[^\p{L}\p{N}]{1,4}/gu) ?? [];
  const isLetter = (part = ''): boolean => /^[\p{L}\p{N}]$/u.test(part);
  return parts.map((part, index) => {
    const written = Array.from(part, spellingsOf).join('');
    if (isLetter(part)) return isGrouped && isLetter(parts[index - 1]) ? `${JOINER}{0,2}${written}` : written;
    if (index === 0 || index === parts.length - 1) return isGrouped ? `(?:${written})?` : written;
    return `(?:${written}(?!${JOINER})|${JOINER}{${isGrouped ? 0 : 1},3}(?!${MARK})|${written})`;
  });
}

function spellingsOf(char: string): string {
  if (/[a-z\d]/i.test(char)) return char;
  const code = char.codePointAt(0) as number;
  const inAddress = Array.from(new TextEncoder().encode(char), (byte) => `%${byte.toString(16).padStart(2, '0')}`);
  const spellings = [
    inAddress.join('').toUpperCase(),
    `&#${code};`,
    `&#x${code.toString(16)};`,
    ...(ENTITIES[char] ? [`&${ENTITIES[char]};`] : []),
    `\\u${code.toString(16).padStart(4, '0')}`,
    JSON.stringify(char).slice(1, -1),
    `\\${char}`,
    char,
    char.toUpperCase(),
    ...(char === ' ' ? ['+'] : []),
  ];
  // A saved page escapes what the app has escaped already.
  const patterns = [...new Set(spellings)].map((text) => escapePattern(text).replace(/^&(?=.)/, '&(?:#38;|amp;)?'));
  return `(?:${patterns.join('|')})`;
}
