import { findCards, findEmails, findKeys } from '../../engine/privacy/find-shapes.js';
import { isField, type SeenElement, testIdOf } from '../../match/element-record.js';
import { isCommon } from '../../match/text/meaning.js';
import { wordsOf, wordsOfName } from '../../match/text/words.js';
import { PRIVATE_ATTRIBUTE } from '../../portable/tokens.js';
import { type Dialect, textsOf, type Unit } from '../../selector/locator.js';

/** Markup that says that an element shows who someone is. */
const PERSON = /^(user|username|account|profile|avatar|author|owner|customer|greeting|welcome|whoami|name)$/;

/**
 * Whether a new selector would bring into the source what the stale one did not hold: a key, an email address or
 * someone's name. Such a text may be secret, and is another for the next user.
 */
export function restsOnData({ parse }: Dialect, selector: string, stale: string, element: SeenElement): boolean {
  const isNew = (text: string): boolean => !stale.toLowerCase().includes(text.toLowerCase());
  const units = parse(selector);
  const attributes = units.flatMap(({ tokens }) => tokens).filter((token) => token.type === 'attribute');
  const texts = [
    ...units.flatMap(textsOf).map(({ value }) => value),
    ...attributes.filter(({ name }) => /^(title|alt|aria-label)$/.test(name)).map(({ value }) => value),
  ].filter(isNew);
  const values = attributes.map(({ value }) => value).filter(isNew);
  return (
    attributes.some(({ name, value }) => PRIVATE_ATTRIBUTE.test(name) && isNew(value)) ||
    [...texts, ...values].some((text) => [findEmails, findCards, findKeys].some((find) => find(text).length > 0)) ||
    texts.some((text) => mayNameSomeone(text, stale, parse(stale).at(-1), element))
  );
}

/** A caption is made of common words, or of those that the developers used for the element too. A name is not. */
function mayNameSomeone(text: string, stale: string, last: Unit | undefined, element: SeenElement): boolean {
  const isCaptioned = isField(element) || element.kind === 'frame';
  if (isCaptioned && [element.name, element.label, element.attrs.placeholder].includes(text)) return false;
  const markup = [element, ...element.lineage.slice(0, 1)].flatMap((step) =>
    wordsOfName([step.attrs.id, testIdOf(step), ...step.classes].join(' ')),
  );
  const known = [...markup, ...wordsOfName(stale)];
  const isOdd = (word: string): boolean => wordsOf(word).some((part) => !known.includes(part) && !isCommon(part));
  const words = text.split(/\s+/);
  const isName = (word = ''): boolean => /^\p{Lu}/u.test(word) && isOdd(word);
  const isFullName = words.some((word, index) => isName(word) && isName(words[index + 1]));
  const isGreeted = words.some((word, index) => word.endsWith(',') && isName(words[index + 1]));
  const { query, tokens = [] } = last ?? {};
  const asked = [
    query?.by === 'testid' ? query.text.value : '',
    ...tokens.map((token) => ('value' in token ? token.value : '')),
  ];
  const ownWords = [...markup, ...asked.flatMap(wordsOfName)];
  const showsPerson = ownWords.some((word) => PERSON.test(word));
  return isFullName || isGreeted || (showsPerson && (words.every(isOdd) || words.slice(1).some(isName)));
}
