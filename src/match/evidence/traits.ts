import type { Markup } from '../../snapshot/facts.js';
import { isTestIdOf, type SeenElement, testIdOf } from '../element-record.js';
import { remembered } from '../text/remembered.js';
import { conceptsIn, isGenerated, squash, wordsOf } from '../text/words.js';
import { LEVELS } from '../thresholds.js';

/** A text, ready to be compared. */
export interface Phrase {
  key: string;
  words: readonly string[];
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
  icon: readonly string[];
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
const wordsByLineage = new WeakMap<Markup[], string[]>();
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
  const { ref, tag, role, classes, testIdName = host.testIdName } = element;
  return { ref, tag, role, classes, testIdName, attrs: Object.assign({}, host.attrs, element.attrs) };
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
    words = distinct(names.map(conceptsIn));
    wordsByMarkup.set(markup, words);
  }
  return words;
}

/** The words of some lists, each once. `flatMap` would take several times as long. */
function distinct(lists: (readonly string[])[]): string[] {
  const all = new Set<string>();
  for (const words of lists) for (const word of words) all.add(word);
  return [...all];
}

/** Siblings share their lineage, and so these. */
function wordsAround(lineage: Markup[]): string[] {
  let words = wordsByLineage.get(lineage);
  if (!words) {
    const near = lineage.slice(0, LEVELS.surroundings);
    words = distinct([...near.map(markupWords), near.slice(0, LEVELS.wrapper).map((step) => `<${step.tag}`)]);
    wordsByLineage.set(lineage, words);
  }
  return words;
}

const phrase = remembered((text): Phrase => (text ? { key: squash(text), words: wordsOf(text) } : NOTHING));

const identifier = (name: string | undefined): Phrase => (name ? { key: name, words: conceptsIn(name) } : NOTHING);

function addressOf(link: string): Phrase {
  const address = link.replace(/^(https?:)?\/\/(www\.)?/, '//').replace(/(?<=.)\/(?=$|[?#])/, '');
  // The origin of a link changes with each deployment.
  return { key: address.replace(/^\/\/[^/?#]*(?=\/)/, ''), words: wordsOf(address.replace(/\?\w*/, '')) };
}

function takeApart(element: SeenElement): Traits {
  const whole = withHost(element);
  const { attrs } = whole;
  const names = [element.name, element.text, (element.kind === 'control' && attrs.title) || ''];
  const href = /^(#|javascript:)?$/.test(attrs.href ?? '') ? '' : attrs.href;
  const link = href || (element.kind === 'frame' && attrs.src);
  return {
    names: names.filter((name, index) => name && names.indexOf(name) === index).map(phrase),
    label: phrase(element.label),
    id: attrs.id && conceptsIn(attrs.id).length === 0 && isGenerated(attrs.id) ? NOTHING : identifier(attrs.id),
    testId: identifier(testIdOf(whole)),
    fieldName: identifier(attrs.name),
    href: link ? addressOf(link) : NOTHING,
    attributes: identifyingAttributes(whole).map(([name, value]) => `${name.replace(/^data-/, '')}=${value}`),
    classes: distinct(element.classes.map(conceptsIn)),
    icon: conceptsIn(element.icon),
    heading: phrase(element.context.heading),
    ancestors: wordsAround(element.lineage),
    before: phrase(element.before),
    after: phrase(element.after),
  };
}
