import type { SeenElement } from '../../match/element-record.js';
import { tokenHolds } from '../../match/holds.js';
import { conceptOf, isGenerated, lastingWords, overlap, stateOf, without } from '../../match/text/words.js';
import type { Query, State, TextArgument, Token, Unit } from '../../selector/locator.js';
import { argumentOf, queryCall } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { cheapest, type Draft, type Handle, handlesOf, writtenAs } from './handles.js';
import { HANDLE, KEPT, TOKEN } from './thresholds.js';
import { saysSuffix, variantOf, wasPartOf } from './variants.js';

/** What is known of the names on the page, beyond the element's own. */
export interface PageNames {
  /** What a name has become, with the signs of a skeleton: `.old` gives `.new`. */
  renamed(name: string): string | undefined;
  /** The classes that the element had on the green run. The test could have asked for those, and chose another. */
  passedOver: readonly string[];
  /** What the unit found on the green run, and then its wrappers. Empty if that is not known. */
  recorded: Markup[];
}

/** The ways to change a stale unit so that it fits an element, changing only the tokens that do not. */
export function rewriteUnit(unit: Unit, element: Markup | SeenElement, page: PageNames): Draft[] {
  if (unit.query) return rewriteQuery(unit.query, element);
  let drafts: Draft<string>[] = [{ value: '', cost: 0 }];
  for (const token of unit.tokens) {
    const options = tokenHolds(token, element)
      ? [{ value: token.source, cost: 0 }]
      : rewriteToken(token, unit, element, page);
    drafts = cheapest(
      drafts.flatMap((draft) => options.map((option) => combine(draft, option))),
      KEPT.ofUnit,
    );
  }
  const isBare = (text: string): boolean => unit.tokens.length > 1 && /^[\w-]*(:|$)/.test(text);
  return drafts
    .filter(({ value }) => value !== '')
    .map(({ value, cost }) => ({ value: [writtenAs(unit, value)], cost: cost + (isBare(value) ? TOKEN.bare : 0) }));
}

function combine(draft: Draft<string>, option: Draft<string>): Draft<string> {
  const isRepeated = /^[.#]/.test(option.value) && draft.value.split(/(?=[.#[:])/).includes(option.value);
  return { value: draft.value + option.value, cost: draft.cost + option.cost + (isRepeated ? TOKEN.repeated : 0) };
}

const wordsIn = (name: string): string[] => lastingWords(name).map(conceptOf);

const areStates = (...names: string[]): boolean => names.every((name) => wordsIn(name).some((word) => stateOf(word)));

/** What it costs to write a handle in place of an old name. `isLearnt`: the page has shown that rename. */
function swapCost(old: string, handle: Handle, isLearnt: boolean, page: PageNames): number {
  const { variant, value, type } = handle;
  const asksForState = areStates(old, value);
  const [recorded] = page.recorded;
  // The alignment takes an element and its wrappers as one, so it may learn a wrapper's new variant for a lost part.
  const isAsked =
    variant &&
    (asksForState ||
      saysSuffix(old, variant) ||
      (recorded && variantOf(old, recorded)) ||
      (isLearnt && !wasPartOf(variant.block, old, page.recorded)));
  const own = isAsked ? variant.cost : handle.cost;
  const unlike = TOKEN.unlike * (1 - overlap(wordsIn(old), wordsIn(value)));
  const swap = TOKEN.swap + (isLearnt ? own : (asksForState ? Math.min(TOKEN.mostForState, own) : own) + unlike);
  if (variant && !isAsked) return swap + TOKEN.otherVariant;
  return swap + (type === 'class' && isVaguer(value, old, page) ? TOKEN.vaguer : 0);
}

/** `btn` for `btn-login`: it names a sort of element, where the old name said which. */
function isVaguer(name: string, old: string, { passedOver, recorded }: PageNames): boolean {
  const [words, oldWords] = [wordsIn(name), wordsIn(old)];
  const isShorter = words.length < oldWords.length && without(words, oldWords).length === 0;
  return passedOver.includes(name) || (isShorter && !wasPartOf(name, old, recorded));
}

function rewriteToken(token: Token, unit: Unit, element: Markup | SeenElement, page: PageNames): Draft<string>[] {
  if (token.type === 'tag') return [{ value: element.tag, cost: TOKEN.moved }];
  if (token.type === 'text')
    return 'text' in element && element.text ? [{ value: token.write(element.text), cost: TOKEN.text }] : [];
  if (token.type !== 'id' && token.type !== 'class' && token.type !== 'attribute') return [];
  const name = token.type === 'attribute' ? token.name : token.type;
  const swaps = handlesOf(element).flatMap((handle): Draft<string>[] => {
    const isSameSort = handle.name === name;
    // An attribute may be renamed and keep its value. An id's successor is rather the new id than its namesake.
    const isMoved = handle.value === token.value && (token.type === 'attribute' || handle.cost === 0);
    const isLearnt = token.type !== 'attribute' && page.renamed(token.source) === handle.css;
    const swap = swapCost(token.value, handle, isLearnt, page) + (isSameSort ? 0 : TOKEN.otherSort);
    const cost = isMoved
      ? TOKEN.moved
      : isSameSort && name === 'id' && handle.cost < HANDLE.lasting
        ? Math.min(swap, TOKEN.mostForId)
        : swap;
    if (token.type !== 'attribute') return [{ value: handle.css, cost }];
    if (handle.type === 'class' && unit.syntax === 'css' && !isSameSort) return [{ value: handle.css, cost }];
    const isWhole = handle.type === 'class' && token.operator === '=';
    if (unit.syntax === 'opaque' && handle.type === 'class') return [{ value: handle.css, cost }];
    return [{ value: token.write(handle.name, isWhole ? element.classes.join(' ') : handle.value), cost }];
  });
  // A hash changes with every build, but the name before it does not.
  const stems = element.classes.flatMap((value) => {
    const stem = /^(.{4,}?[_-]{1,2})[a-z\d]{4,8}$/i.exec(value)?.[1];
    const isHashed = isGenerated(value);
    const isRehashed =
      token.type === 'class' &&
      stem &&
      token.value.startsWith(stem) &&
      /__$/.test(stem) &&
      /\d/.test(value + token.value);
    return stem && unit.syntax === 'css' && (isHashed || isRehashed) && /^[\w-]+$/.test(stem)
      ? [{ value: `[class*="${stem}"]`, cost: token.value.startsWith(stem) ? TOKEN.stem : TOKEN.otherStem }]
      : [];
  });
  const dropped = unit.syntax === 'css' ? [{ value: '', cost: TOKEN.dropped }] : [];
  return [...cheapest([...swaps, ...stems], KEPT.ofToken), ...dropped];
}

function rewriteQuery(query: Query, element: Markup | SeenElement): Draft[] {
  const draft = (changed: Query, cost: number): Draft => ({ value: [queryCall(changed)], cost: TOKEN.swap + cost });
  if (query.by === 'testid') {
    const value = query.attributes.map((name) => element.attrs[name]).find(Boolean);
    return value ? [draft({ ...query, text: { value, match: 'exact' } }, 0)] : [];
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
      states: states.map(([state, value]): State => [state, state === 'level' && level ? level : value]),
    };
    const name = 'name' in element && asked ? element.name || element.text : '';
    return [draft(recast, 0), ...(name ? [draft({ ...recast, name: like(name) }, TOKEN.reworded)] : [])];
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
    const cost =
      (by === query.by ? 0 : TOKEN.otherSort) +
      (isKept ? 0 : by === query.by ? TOKEN.reworded : TOKEN.rewordedElsewhere);
    return value ? [draft({ by, text: isKept ? query.text : like(value) }, cost)] : [];
  });
}
