import type { Markup } from '../../dom/facts.js';
import { LEVELS } from '../thresholds.js';
import { conceptOf, isGenerated, lastingWords, squash, wordsOf } from '../vocabulary/words.js';
import { isTestIdOf, type SeenElement, testIdOf } from './element-record.js';

/** A text, ready to be compared. */
export interface Phrase {
  key: string;
  words: string[];
}

/** An element taken apart once, since it is compared many times. */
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

/** These change with state or layout, or are compared as traits of their own. */
const NOT_IDENTITY =
  /^(id|name|href|role|title|alt|tabindex|hidden|disabled|checked|selected|open|required|readonly|width|height|target|rel|dir|lang|for|colspan|rowspan|aria-.*|data-(state|focus.*|hover.*|active|selected|highlighted|index|.*-idx))$/;

const NOTHING: Phrase = { key: '', words: [] };
const traitsByElement = new WeakMap<SeenElement, Traits>();
const wordsByMarkup = new WeakMap<Markup, string[]>();

export function traitsOf(element: SeenElement): Traits {
  let traits = traitsByElement.get(element);
  if (!traits) {
    traits = takeApart(element);
    traitsByElement.set(element, traits);
  }
  return traits;
}

/** The element with its attributes laid over those of the control that it is the inside of. */
export function withHost(element: SeenElement): Markup {
  const host = element.lineage[element.host - 1];
  if (!host) return element;
  return { ...element, attrs: { ...host.attrs, ...element.attrs }, testIdName: element.testIdName ?? host.testIdName };
}

export const identifyingAttributes = (markup: Markup): [string, string][] =>
  Object.entries(markup.attrs).filter(
    ([name, value]) => value && !NOT_IDENTITY.test(name) && !isTestIdOf(name, markup),
  );

/** The words that a developer gave an element. */
export function markupWords(markup: Markup): string[] {
  let words = wordsByMarkup.get(markup);
  if (!words) {
    const names = [markup.attrs.id ?? '', testIdOf(markup), ...markup.classes];
    words = [...new Set(names.flatMap(lastingWords).map(conceptOf))];
    wordsByMarkup.set(markup, words);
  }
  return words;
}

const phrase = (text: string | undefined): Phrase => (text ? { key: squash(text), words: wordsOf(text) } : NOTHING);

const identifier = (name: string | undefined): Phrase =>
  name ? { key: name, words: lastingWords(name).map(conceptOf) } : NOTHING;

function takeApart(element: SeenElement): Traits {
  const whole = withHost(element);
  const { attrs } = whole;
  const names = new Set([element.name, element.text, element.kind === 'control' ? attrs.title : '']);
  const href = /^(#|javascript:)?$/.test(attrs.href ?? '') ? '' : attrs.href;
  const address = (href || (element.kind === 'frame' && attrs.src) || '')
    .replace(/^(https?:)?\/\/(www\.)?/, '//')
    .replace(/(?<=.)\/(?=$|[?#])/, '');
  const near = element.lineage.slice(0, LEVELS.surroundings);
  return {
    names: [...names].filter(Boolean).map(phrase),
    label: phrase(element.label),
    id: attrs.id && isGenerated(attrs.id) && lastingWords(attrs.id).length === 0 ? NOTHING : identifier(attrs.id),
    testId: identifier(testIdOf(whole)),
    fieldName: identifier(attrs.name),
    // The origin of a link changes with each deployment.
    href: address
      ? { key: address.replace(/^\/\/[^/?#]*(?=\/)/, ''), words: wordsOf(address.replace(/\?\w*/, '')) }
      : NOTHING,
    attributes: identifyingAttributes(whole).map(([name, value]) => `${name.replace(/^data-/, '')}=${value}`),
    classes: [...new Set(element.classes.flatMap(lastingWords).map(conceptOf))],
    icon: lastingWords(element.icon).map(conceptOf),
    heading: phrase(element.context.heading),
    ancestors: [
      ...new Set([...near.flatMap(markupWords), ...near.slice(0, LEVELS.wrapper).map((step) => `<${step.tag}`)]),
    ],
    before: phrase(element.before),
    after: phrase(element.after),
  };
}
