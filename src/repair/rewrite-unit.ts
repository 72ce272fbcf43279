import type { Markup } from '../dom/facts.js';
import { conceptOf, stateOf } from '../match/concepts.js';
import type { Sighting } from '../match/element-record.js';
import { lastingWords } from '../match/generated.js';
import { tokenHolds } from '../match/holds.js';
import { testIdAttributesIn } from '../match/test-id.js';
import { overlap } from '../match/words.js';
import { argumentOf, formatQuery, type Query, type TextArgument } from '../selector/query.js';
import type { Token, Unit } from '../selector/units.js';
import { cheapest, type Draft } from './draft.js';
import { type Handle, handlesOf } from './handles.js';

const PER_TOKEN = 4;

/** The ways to change a stale unit so that it fits an element, changing only the tokens that do not. */
export function rewriteUnit(unit: Unit, element: Markup | Sighting): Draft[] {
  if (unit.query) return rewriteQuery(unit.query, element);
  let drafts: Draft[] = [{ text: '', cost: 0 }];
  for (const token of unit.tokens) {
    const options = tokenHolds(token, element) ? [{ text: token.source, cost: 0 }] : rewriteToken(token, unit, element);
    drafts = cheapest(
      drafts.flatMap((draft) => options.map((option) => combine(draft, option))),
      8,
    );
  }
  // With every name dropped, a bare tag would find the element by luck.
  const isBare = (text: string): boolean => unit.tokens.length > 1 && /^[\w-]*(:|$)/.test(text);
  return drafts
    .filter(({ text }) => text !== '')
    .map((draft) => (isBare(draft.text) ? { ...draft, cost: draft.cost + 1.5 } : draft));
}

function combine(draft: Draft, option: Draft): Draft {
  const isRepeated = /^[.#]/.test(option.text) && draft.text.split(/(?=[.#[:])/).includes(option.text);
  return { text: draft.text + option.text, cost: draft.cost + option.cost + (isRepeated ? 9 : 0) };
}

const wordsIn = (name: string): string[] => lastingWords(name).map(conceptOf);

function swapCost(old: string, handle: Handle): number {
  const asksForState =
    wordsIn(old).some((word) => stateOf(word)) && wordsIn(handle.value).some((word) => stateOf(word));
  return (
    0.5 +
    (asksForState ? Math.min(0.3, handle.cost) : handle.cost) +
    1.2 * (1 - overlap(wordsIn(old), wordsIn(handle.value)))
  );
}

function rewriteToken(token: Token, unit: Unit, element: Markup | Sighting): Draft[] {
  if (token.type === 'tag') return [{ text: element.tag, cost: 0.3 }];
  if (token.type === 'text')
    return 'text' in element && element.text ? [{ text: token.write(element.text), cost: 1 }] : [];
  if (token.type !== 'id' && token.type !== 'class' && token.type !== 'attribute') return [];
  const name = token.type === 'attribute' ? token.name : token.type;
  const swaps = handlesOf(element).flatMap((handle): Draft[] => {
    const isSameSort = handle.name === name;
    // An attribute may be renamed and keep its value. An id's successor is rather the new id than its namesake.
    const isMoved = handle.value === token.value && (token.type === 'attribute' || handle.cost === 0);
    const swap = swapCost(token.value, handle) + (isSameSort ? 0 : 0.5);
    const cost = isMoved ? 0.3 : isSameSort && name === 'id' && handle.cost < 1 ? Math.min(swap, 1.05) : swap;
    if (token.type !== 'attribute') return [{ text: handle.css, cost }];
    if (handle.type === 'class' && unit.syntax === 'css' && !isSameSort) return [{ text: handle.css, cost }];
    const isWhole = handle.type === 'class' && token.operator === '=';
    if (unit.syntax === 'opaque' && handle.type === 'class') return [{ text: handle.css, cost }];
    return [{ text: token.write(handle.name, isWhole ? element.classes.join(' ') : handle.value), cost }];
  });
  // A hash changes with every build, but the name before it does not.
  const stems = element.classes.flatMap((value) => {
    const stem = /^(.{4,}?[_-]{1,2})[a-z\d]{4,8}$/i.exec(value)?.[1];
    const isHashed = handlesOf(element).some((handle) => handle.value === value && handle.cost > 4);
    const isRehashed =
      token.type === 'class' &&
      stem &&
      token.value.startsWith(stem) &&
      /__$/.test(stem) &&
      /\d/.test(value + token.value);
    return stem && unit.syntax === 'css' && (isHashed || isRehashed) && /^[\w-]+$/.test(stem)
      ? [{ text: `[class*="${stem}"]`, cost: token.value.startsWith(stem) ? 0.6 : 2.5 }]
      : [];
  });
  const dropped = unit.syntax === 'css' ? [{ text: '', cost: 1.1 }] : [];
  return [...cheapest([...swaps, ...stems], PER_TOKEN), ...dropped];
}

function rewriteQuery(query: Query, element: Markup | Sighting): Draft[] {
  const draft = (changed: Query, cost: number): Draft => ({ text: formatQuery(changed), cost });
  if (query.by === 'testid') {
    const value = testIdAttributesIn(query.attribute)
      .map((name) => element.attrs[name])
      .find(Boolean);
    return value ? [draft({ ...query, text: { value, match: 'exact' } }, 0.5)] : [];
  }
  const asked = argumentOf(query);
  const like = (value: string): TextArgument => ({ value, match: asked?.match === 'exact' ? 'exact' : 'loose' });
  if (query.by === 'role') {
    if (!element.role) return [];
    const states = query.states.filter(([state]) => state !== 'level' || query.role === element.role);
    const level = /^h(\d)$/.exec(element.tag)?.[1];
    const recast = {
      ...query,
      role: element.role,
      states: states.map(([state, value]): [string, string] => [state, state === 'level' && level ? level : value]),
    };
    const name = 'name' in element && asked ? element.name || element.text : '';
    return [draft(recast, 0.5), ...(name ? [draft({ ...recast, name: like(name) }, 0.8)] : [])];
  }
  if (!('name' in element)) return [];
  const { attrs, text, label, name } = element;
  const values = {
    text,
    label: label || attrs['aria-label'],
    placeholder: attrs.placeholder,
    alt: attrs.alt,
    title: attrs.title,
  };
  return (Object.keys(values) as (keyof typeof values)[]).flatMap((by) => {
    const value = values[by];
    const isKept =
      value === query.text.value || (by !== query.by && value === name && value.includes(query.text.value));
    const cost = (by === query.by ? 0.5 : 1) + (isKept ? 0 : by === query.by ? 0.3 : 2);
    return value ? [draft({ by, text: isKept ? query.text : like(value) }, cost)] : [];
  });
}
