import { USUAL_TEST_ID } from '../../portable/tokens.js';
import { unitsOf } from '../../selector/dialects.js';
import { argumentOf, type Query, type Token, type Unit } from '../../selector/locator.js';
import type { Part } from '../../selector/playwright/calls.js';

/** What is known around a call that serves several items. */
export interface Surroundings {
  /** The arguments and texts that picked the item which was seen. */
  values: string[];
  /** Selectors and tokens whose words say nothing new. */
  known: string[];
  /** The call finds a container, or a part of one, rather than the item. Its element may have a name of its own. */
  isAround: boolean;
}

/** One thing that a selector asks for. A `name` is a class or a test id, and a `label` is a control's text. */
interface Demand {
  kind: 'name' | 'id' | 'value' | 'text' | 'label' | 'position';
  words: string[];
}

/** Whether a call's new parts ask for something that may hold only for the one item that it was seen with. */
export function singlesOut(stale: Part[], fresh: Part[], { values, known, isAround }: Surroundings): boolean {
  const [oldUnits = [], newUnits = []] = [stale, fresh].map((parts) => parts.flatMap(({ source }) => unitsOf(source)));
  // A frame that is new holds all the items.
  const start = oldUnits.some(isFrame) ? 0 : newUnits.findLastIndex(isFrame) + 1;
  const was = oldUnits.flatMap(demandsOf);
  const is = newUnits.slice(start).flatMap(demandsOf);
  const oldWords = wordsIn(was, /./);
  const newWords = wordsIn(is, /./);
  const familiar = new Set(known.flatMap(eitherWay));
  const gained = (kinds: RegExp): string[] => wordsIn(is, kinds).filter((word) => !familiar.has(word));
  const lost = (kinds: RegExp): string[] => wordsIn(was, kinds).filter((word) => !newWords.includes(word));
  const saysMore = (kinds: RegExp): boolean => gained(kinds).length > lost(kinds).length;
  const count = (demands: Demand[], kinds: RegExp): number => demands.filter(({ kind }) => kinds.test(kind)).length;
  const times = (words: string[], word: string): number => words.filter((other) => other === word).length;

  if (count(is, /position/) > count(was, /position/)) return true;
  // An argument that was a whole name gets a prefix or a suffix, which other arguments may not have.
  const [oldNames, newNames] = [oldUnits, newUnits].map(namesIn) as [string[], string[]];
  const isExtended = (value: string): boolean =>
    !newNames.includes(value) && newNames.some((name) => name.includes(value));
  if (values.some((value) => oldNames.includes(value) && isExtended(value))) return true;
  if (values.flatMap(eitherWay).some((word) => times(newWords, word) > times(oldWords, word))) return true;
  if (gained(/./).filter(isNumbered).length > lost(/./).filter(isNumbered).length) return true;
  if (isAround) return saysMore(/text/);
  if (saysMore(/text|label/) || saysMore(/value/)) return true;
  if (count(is, /id/) > count(was, /id/) && gained(/id/).length > 0) return true;
  const elements = oldUnits.filter(({ syntax }) => syntax !== 'filter').length;
  return count(is, /name|id|value/) > Math.max(count(was, /name|id|value/), elements) && gained(/name/).length > 0;
}

const namesIn = (units: Unit[]): string[] =>
  units.flatMap(({ tokens }) =>
    tokens.flatMap((token) => (token.type !== 'tag' && 'value' in token ? token.value : [])),
  );

const isFrame = ({ syntax }: Unit): boolean => syntax === 'frame';
const isNumbered = (word: string): boolean => /\d/.test(word) && !/^v\d+$/.test(word);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const wordsOfName = (name: string): string[] => wordsOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
const eitherWay = (text: string): string[] => [...wordsOf(text), ...wordsOfName(text)];

const wordsIn = (demands: Demand[], kinds: RegExp): string[] =>
  demands.flatMap(({ kind, words }) => (kinds.test(kind) ? words : []));

function demandsOf({ query, tokens }: Unit): Demand[] {
  if (!query) return tokens.flatMap(demandsOfToken);
  const argument = argumentOf(query);
  return argument ? [{ kind: kindOfQuery(query), words: wordsOf(argument.value) }] : [];
}

function kindOfQuery(query: Query): Demand['kind'] {
  if (query.by === 'testid') return 'name';
  const isControl = query.by === 'role' ? /button|box$/.test(query.role) : /^(label|placeholder)$/.test(query.by);
  return isControl ? 'label' : 'text';
}

function demandsOfToken(token: Token): Demand[] {
  switch (token.type) {
    case 'class':
    case 'id':
      return [{ kind: token.type === 'id' ? 'id' : 'name', words: wordsOfName(token.value) }];
    case 'attribute':
      return [{ kind: kindOfAttribute(token.name), words: wordsOf(token.value) }];
    case 'text':
      return [{ kind: 'text', words: wordsOf(token.text.value) }];
    case 'position':
      return [{ kind: 'position', words: [] }];
    case 'nested':
      return token.inner.flatMap(demandsOf);
    case 'state':
    case 'other':
      return [{ kind: 'value', words: wordsOf(token.source) }];
    default:
      return [];
  }
}

function kindOfAttribute(name: string): Demand['kind'] {
  if (name === 'id') return name;
  if (/^(title|alt|aria-label|placeholder)$/.test(name)) return 'text';
  return /^(class|role|type)$/.test(name) || USUAL_TEST_ID.test(name) ? 'name' : 'value';
}
