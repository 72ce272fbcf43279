import type { SeenElement } from '../../match/element-record.js';
import { tokenHolds } from '../../match/holds.js';
import { conceptOf, isGenerated, lastingWords, overlap, squash, stateOf, without } from '../../match/text/words.js';
import type { Query, State, TextArgument, Token, Unit } from '../../selector/locator.js';
import { argumentOf, queryCall } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { cheapest, type Draft, HANDLE, type Handle, handlesOf, type Variant, variantOf, writtenAs } from './handles.js';

/** The cost of a change to one token or query of the stale selector. */
export const TOKEN = {
  moved: 0.3, // The same value in another attribute, or another tag: hardly a change.
  swap: 0.5, // The least for any other value.
  otherSort: 0.5, // Added for a class in place of an id, or another kind of query.
  unlike: 1.2, // Added in full for a value that shares no word with the old one.
  mostForState: 0.3, // A state in place of a state is as lasting as the test wants it.
  mostForId: 1.05, // A sound id for an id beats dropping it.
  vaguer: 2, // Added for a class that says less than the old name, so that a role and a name go first.
  otherVariant: 2, // Added for a variant that the old name did not ask for, for the same reason.
  dropped: 1.1, // The selector then says less.
  bare: 1.5, // Added if only a tag is left, which would find the element by luck.
  repeated: 9, // The same name twice in a compound is never wanted.
  text: 1, // Other words.
  reworded: 0.3, // Added for other words in the same query.
  rewordedElsewhere: 2, // Added for other words in another kind of query.
  stem: 0.6, // The lasting start of the hashed class that was asked for.
  otherStem: 2.5, // That of another hashed class.
};

const KEPT = { ofUnit: 8, ofToken: 4 }; // Only the cheapest drafts are kept, so that their combinations stay few.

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
  // The alignment treats an element and its wrappers as one, so a rename that it has learnt may be a wrapper's.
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
  const words = wordsIn(name);
  const oldWords = wordsIn(old);
  const isShorter = words.length < oldWords.length && without(words, oldWords).length === 0;
  return passedOver.includes(name) || (isShorter && !wasPartOf(name, old, recorded));
}

/** Whether an old name said what a variant's suffix says, as `#login` does for `btn-login`. */
function saysSuffix(old: string, { block, suffix }: Variant): boolean {
  const own = without(lastingWords(old), lastingWords(block));
  return overlap(own, lastingWords(suffix)) > 0 || own.join('') === squash(suffix);
}

/**
 * Whether the old name was that of a part, which has since merged into its block: `select-box` was in `select`. The
 * block's class is then the element's own name.
 */
const wasPartOf = (block: string, old: string, [recorded, ...wrappers]: Markup[]): boolean =>
  old.startsWith(block) &&
  !recorded?.classes.includes(block) &&
  wrappers.some(({ classes }) => classes.includes(block));

function rewriteToken(token: Token, unit: Unit, element: Markup | SeenElement, page: PageNames): Draft<string>[] {
  if (token.type === 'tag') return [{ value: element.tag, cost: TOKEN.moved }];
  if (token.type === 'text')
    return 'text' in element && element.text ? [{ value: token.write(element.text), cost: TOKEN.text }] : [];
  if (token.type !== 'id' && token.type !== 'class' && token.type !== 'attribute') return [];
  const name = token.type === 'attribute' ? token.name : token.type;
  const swaps = handlesOf(element).flatMap((handle): Draft<string>[] => {
    const isSameSort = handle.name === name;
    // An attribute may be renamed and keep its value.
    // For an id, the new id is preferred to another attribute with the old value.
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

/** The words of an element that a query of this kind is compared with, or empty. */
export function wordsFor(by: Query['by'], { name, text, label, attrs }: SeenElement): string {
  if (by === 'role') return name || text;
  if (by === 'text') return text;
  if (by === 'label') return label || (attrs['aria-label'] ?? '');
  return attrs[by] ?? '';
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
    const name = 'name' in element && asked ? wordsFor('role', element) : '';
    return [draft(recast, 0), ...(name ? [draft({ ...recast, name: like(name) }, TOKEN.reworded)] : [])];
  }
  if (!('name' in element)) return [];
  return (['text', 'label', 'placeholder', 'alt', 'title'] as const).flatMap((by) => {
    const value = wordsFor(by, element);
    const isKept =
      value === query.text.value || (by !== query.by && value === element.name && value.includes(query.text.value));
    const cost =
      (by === query.by ? 0 : TOKEN.otherSort) +
      (isKept ? 0 : by === query.by ? TOKEN.reworded : TOKEN.rewordedElsewhere);
    return value ? [draft({ by, text: isKept ? query.text : like(value) }, cost)] : [];
  });
}
