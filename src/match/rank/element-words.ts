// The words of an element that the ranker compares, each worked out once.

import { perObject, perText } from '../../portable/memo.js';
import type { Markup } from '../../snapshot/facts.js';
import { type SeenElement, titleOf } from '../element-record.js';
import { hooksOf, markupWords } from '../hooks.js';
import { gistOfText } from '../text/compare-texts.js';
import { actionsOf } from '../text/meaning.js';
import { conceptOf, conceptsIn, distinct, hasWords, wordsOf } from '../text/words.js';

export const TELLING_WORDS = 3; // With this many words after its first, a name is hardly the same by chance.
const SURROUNDINGS = 8; // Ancestors whose names are compared.
const LOST_WORD = 0.4; // The weight of a word that is nowhere on the page. It was renamed, and says little.

export const wordsIn = perText(wordsOf);

export const wordsOfHooks = perObject((element: SeenElement) => {
  const { id, testId, fieldName, attributes } = hooksOf(element);
  const ids = [id, testId, fieldName].map(conceptsIn);
  const classes = [...element.classes, element.icon].map(conceptsIn);
  const values = attributes.map((pair) => conceptsIn(pair.slice(pair.indexOf('=') + 1)));
  return { ids, classes, values, own: distinct([...ids, ...classes, ...values]) };
});

export const wordsAbout = perObject((element: SeenElement) => {
  const { ids, classes, values, own } = wordsOfHooks(element);
  const { address } = hooksOf(element);
  const shown = wordsIn(titleOf(element));
  // A container's text is its content, and no name for it.
  const said =
    element.kind === 'content' && element.name === '' && shown.length > TELLING_WORDS ? [] : shown.map(conceptOf);
  const names = [
    ...ids,
    ...classes,
    ...values,
    said,
    wordsIn(element.label),
    element.text && !hasWords(element.text) ? [conceptOf(element.text)] : [],
  ];
  return {
    shown,
    actions: element.kind === 'control' ? actionsOf(shown) : [],
    gist: gistOfText(said.length > 0 ? titleOf(element) : '').join(),
    rowKeys: element.context.item?.row ? element.context.item.keys.flatMap(wordsIn) : [],
    id: distinct(ids),
    classes: distinct(classes),
    address: wordsIn(address.replace(/\?\w*/, '')),
    own,
    names,
    all: distinct([...names, ...[...ids, said].map((words) => gistOfText(words.join(' ')))]),
  };
});

/** Siblings share their lineage, and so these. */
export const wordsAround = perObject((lineage: Markup[]) => distinct(lineage.slice(0, SURROUNDINGS).map(markupWords)));

/** A word of markup counts for more the rarer it is on the page. */
export const rarityOn = perObject((candidates: SeenElement[]) => {
  const uses = new Map<string, number>();
  for (const candidate of candidates)
    for (const word of wordsOfHooks(candidate).own) uses.set(word, (uses.get(word) ?? 0) + 1);
  return (word: string): number => (uses.has(word) ? 1 / Math.log2(1 + (uses.get(word) ?? 0)) : LOST_WORD);
});
