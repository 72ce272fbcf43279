import type { Markup } from '../dom/facts.js';
import { conceptOf } from './concepts.js';
import type { Sighting } from './element-record.js';
import { isGenerated, lastingWords } from './generated.js';
import { squash, wordsOf } from './words.js';

/** A text, ready to be compared. */
export interface Phrase {
  key: string;
  words: string[];
}

/** A sighting taken apart once, since it is compared many times. */
export interface Traits {
  /** Its accessible name, its text and its tooltip, where they differ. */
  names: Phrase[];
  label: Phrase;
  id: Phrase;
  testId: Phrase;
  fieldName: Phrase;
  href: Phrase;
  /** `name=value` for the other attributes that say what it is. */
  attributes: string[];
  classes: string[];
  icon: string[];
  heading: Phrase;
  ancestors: string[];
  before: Phrase;
  after: Phrase;
}

export const TEST_ID = /^data-(test-?id|test|qa|qa-id|cy|e2e|automation-?id|pw)$/;
/** These change with state or layout, or are compared as traits of their own. */
const NOT_IDENTITY =
  /^(id|name|href|role|title|alt|tabindex|hidden|disabled|checked|selected|open|required|readonly|width|height|target|rel|dir|lang|for|colspan|rowspan|aria-.*|data-(state|focus.*|hover.*|active|selected|highlighted|index|.*-idx))$/;

const NOTHING: Phrase = { key: '', words: [] };
const traitsBySighting = new WeakMap<Sighting, Traits>();
const wordsByMarkup = new WeakMap<Markup, string[]>();

export function traitsOf(element: Sighting): Traits {
  let traits = traitsBySighting.get(element);
  if (!traits) {
    traits = takeApart(element);
    traitsBySighting.set(element, traits);
  }
  return traits;
}

/** Its attributes, over those of the control that it is the inside of. */
export const attributesOf = ({ attrs, host, lineage }: Sighting): Record<string, string> =>
  host > 0 ? { ...lineage[host - 1]?.attrs, ...attrs } : attrs;

export const testIdOf = (attrs: Record<string, string>): string =>
  Object.entries(attrs).find(([name]) => TEST_ID.test(name))?.[1] ?? '';

export const identifyingAttributes = (attrs: Record<string, string>): [string, string][] =>
  Object.entries(attrs).filter(([name, value]) => value && !NOT_IDENTITY.test(name) && !TEST_ID.test(name));

/** The words that a developer gave an element. */
export function markupWords(markup: Markup): string[] {
  let words = wordsByMarkup.get(markup);
  if (!words) {
    const names = [markup.attrs.id ?? '', testIdOf(markup.attrs), ...markup.classes];
    words = [...new Set(names.flatMap(lastingWords).map(conceptOf))];
    wordsByMarkup.set(markup, words);
  }
  return words;
}

const phrase = (text: string | undefined): Phrase => (text ? { key: squash(text), words: wordsOf(text) } : NOTHING);

const identifier = (name: string | undefined): Phrase =>
  name ? { key: name, words: lastingWords(name).map(conceptOf) } : NOTHING;

function takeApart(element: Sighting): Traits {
  const attrs = attributesOf(element);
  const names = new Set([element.name, element.text, element.kind === 'control' ? attrs.title : '']);
  const href = /^(#|javascript:)?$/.test(attrs.href ?? '') ? '' : attrs.href;
  const address = (href || (element.kind === 'frame' && attrs.src) || '')
    .replace(/^(https?:)?\/\/(www\.)?/, '//')
    .replace(/(?<=.)\/(?=$|[?#])/, '');
  const near = element.lineage.slice(0, 8);
  return {
    names: [...names].filter(Boolean).map(phrase),
    label: phrase(element.label),
    id: attrs.id && isGenerated(attrs.id) && lastingWords(attrs.id).length === 0 ? NOTHING : identifier(attrs.id),
    testId: identifier(testIdOf(attrs)),
    fieldName: identifier(attrs.name),
    // The origin of a link changes with each deployment.
    href: address
      ? { key: address.replace(/^\/\/[^/?#]*(?=\/)/, ''), words: wordsOf(address.replace(/\?\w*/, '')) }
      : NOTHING,
    attributes: identifyingAttributes(attrs).map(([name, value]) => `${name.replace(/^data-/, '')}=${value}`),
    classes: [...new Set(element.classes.flatMap(lastingWords).map(conceptOf))],
    icon: lastingWords(element.icon).map(conceptOf),
    heading: phrase(element.context.heading),
    ancestors: [...new Set([...near.flatMap(markupWords), ...near.slice(0, 3).map((step) => `<${step.tag}`)])],
    before: phrase(element.before),
    after: phrase(element.after),
  };
}
