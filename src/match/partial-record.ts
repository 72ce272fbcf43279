// Rule "no record": with no green run, what the locator says of its element stands in for a record.

import { perObject } from '../portable/memo.js';
import { argumentOf, callsOf, sourceOf, textsOf, type Unit } from '../selector/locator.js';
import type { Kind, Markup } from '../snapshot/facts.js';
import type { ElementRecord, SeenElement } from './element-record.js';
import { namesOf } from './hooks.js';
import { type Need, ownUnits, type Question, staleScopes } from './question.js';
import { isGenerated, squash } from './text/words.js';

const KIND_FOR: Record<Need, Kind> = {
  click: 'control',
  point: 'control',
  fill: 'field',
  keys: 'field',
  select: 'select',
  check: 'toggle',
  upload: 'file',
  frame: 'frame',
  any: 'content',
};

export function partialRecord(question: Question): ElementRecord {
  const own = ownUnits(question);
  const markup = markupOf(own);
  const { attrs } = markup;
  const [text = ''] = wordsAsked(own);
  const name = text || attrs['aria-label'] || attrs.title || attrs.alt || attrs.placeholder || '';
  const kind = KIND_FOR[question.purpose.need];
  const scopes = staleScopes(question).filter(({ syntax }) => syntax !== 'filter');
  const around = wordsAsked(staleScopes(question));
  const target: SeenElement = {
    ...markup,
    kind,
    name,
    text: kind === 'content' ? text : '',
    label: '',
    icon: '',
    host: 0,
    context: {
      heading: '',
      dialog: '',
      landmark: '',
      rank: [0, 1],
      item: { row: true, shape: '', texts: around, keys: around },
    },
    before: '',
    after: '',
    box: [0, 0, 0, 0],
    visible: question.purpose.need !== 'upload',
    enabled: true,
    editable: kind === 'field',
    clickable: kind !== 'content',
    submits: false,
    focused: false,
    behindDialog: false,
    used: false,
    lineage: scopes.toReversed().map((unit) => markupOf([unit])),
  };
  const page = { title: '', headings: [], asksForPassword: false };
  return {
    targets: [target],
    count: 1,
    rivals: [],
    known: [],
    required: [],
    page,
    skeleton: () => undefined,
    nodes: [],
    isPartial: true,
  };
}

function markupOf([unit]: Unit[]): Markup {
  const { query, tokens = [], impliedRole = '' } = unit ?? {};
  const markup: Markup = {
    ref: 0,
    tag: '',
    role: query?.by === 'role' ? query.role : impliedRole,
    attrs: {},
    classes: [],
  };
  if (query?.by === 'testid') {
    markup.testIdName = query.attributes[0] ?? 'data-testid';
    markup.attrs[markup.testIdName] = query.text.value;
  }
  for (const token of tokens) {
    if (token.type === 'tag' && !isWord(token.source)) markup.tag = token.value;
    else if (token.type === 'tag' && token.source.includes('_')) markup.classes.push(token.source);
    else if (token.type === 'id') markup.attrs.id = token.value;
    else if (token.type === 'class' || (token.type === 'attribute' && token.name === 'class'))
      markup.classes.push(...token.value.split(' '));
    else if (token.type === 'attribute') markup.attrs[token.name] = token.value;
  }
  return markup;
}

/** No element has the tag `Password`: it is a word where a selector should have been. */
const isWord = (tag: string): boolean => /[A-Z_]/.test(tag);

const wordsAsked = (units: Unit[]): string[] =>
  units.flatMap((unit) => [
    ...textsOf(unit).flatMap(({ value, match }) => (match === 'pattern' ? [] : value)),
    ...unit.tokens.flatMap(({ type, source }) =>
      type === 'tag' && isWord(source) && !source.includes('_') ? source : [],
    ),
  ]);

/** `Date of birth` reads as three nested tags, but a capital shows it to be one name. */
export const withWordsJoined = (units: Unit[]): Unit[] =>
  callsOf(units).flatMap((call) => {
    const source = call.map((unit) => unit.lead + sourceOf(unit)).join('');
    const [first, second] = call;
    const isName = first && second && /^\p{Lu}\p{Ll}[\p{L} ]*$/u.test(source);
    return isName ? { ...first, tokens: [{ type: 'tag', value: source, source } as const] } : call;
  });

/** Words that say what sort of thing is meant, not which. */
const SORT =
  /^(btn|button|link|input|field|txt|textbox|select|dropdown|checkbox)|(btn|button|link|input|field|textbox|select|dropdown|checkbox)$/g;

const coreOf = (name: string): string => squash(name).replace(SORT, '');

/** Each id, class, attribute value and text that the locator asks of the element itself. */
export const phrasesAsked = perObject((question: Question): { phrase: string; isText: boolean }[] =>
  ownUnits(question)
    .flatMap(({ query, tokens }) => [
      ...(query && query.by !== 'has-not-text'
        ? [{ phrase: argumentOf(query)?.value ?? '', isText: query.by !== 'testid' }]
        : []),
      ...tokens.map((token) => {
        if (token.type === 'text') return { phrase: token.text.value, isText: true };
        if (token.type === 'tag') return { phrase: isWord(token.source) ? token.source : '', isText: false };
        const isName = 'value' in token && !('name' in token && /^(type|role)$/.test(token.name));
        return { phrase: isName ? token.value : '', isText: false };
      }),
    ])
    .filter(({ phrase }) => phrase && !isGenerated(phrase)),
);

/** Whether each of those phrases is one of the element's names, in any spelling. */
export function isNamedByLocator(element: SeenElement, question: Question): boolean {
  const { kind, role, attrs, name, text, label } = element;
  // A label may end in a unit, as in "Weight [kg]".
  const captions =
    kind === 'content'
      ? []
      : [name, text, label, label.replace(/\s*\[[^\]]{1,4}\]$/, ''), attrs.placeholder, attrs.title];
  const term = /[:：]$/.test(label) || role === 'definition' ? label : '';
  const asked = phrasesAsked(question);
  return (
    asked.length > 0 &&
    asked.every(({ phrase, isText }) => {
      // An id that repeats the text which a locator asks for does not show that the element still says it.
      const names = isText ? [name, text, ...captions] : [...namesOf(element), attrs.name, term, ...captions];
      return coreOf(phrase).length > 1 && names.some((own) => own && coreOf(own) === coreOf(phrase));
    })
  );
}
