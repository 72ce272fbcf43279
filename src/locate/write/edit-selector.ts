import type { SeenElement } from '../../match/element-record.js';
import { asksForLabelOf, unitHolds } from '../../match/holds.js';
import { markupWords } from '../../match/hooks.js';
import { overlap } from '../../match/text/words.js';
import type { Query, TextArgument, Unit } from '../../selector/locator.js';
import {
  argumentOf,
  callOf,
  cssCall,
  isPositional,
  queryCall,
  sourceOf,
  subjectOf,
  textsOf,
  VISIBLE,
} from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { hasText, scopesIn } from './fresh-selectors.js';
import { cheapest, type Draft, exclusionOf, sharedHandles, writtenAs } from './handles.js';
import { type PageNames, rewriteUnit, TOKEN, wordsFor } from './rewrite-unit.js';

/** The cost of a change to the shape of the stale selector. */
export const EDIT = {
  loosened: 0.4, // "Anywhere in" for "child of" says a little less.
  deeper: 0.5, // So does a text that may be in a child.
  dropped: 0.8, // A bare tag or position says little.
  droppedName: 2, // A named scope says more.
  filterText: 2, // A filter's text is mostly a parameter.
  farAncestor: 0.6, // Added in full for a scope that is nothing like the old one.
  perLevel: 0.03, // Only to order ancestors that are equally alike.
  inside: 0.4, // The old selector stays whole, and goes one step further.
  perInside: 0.1, // Keeps the shortest of those first.
  exact: 0.1, // `exact: true` keeps every word that the test wrote, so it goes before any other edit.
  named: 0.6, // Narrowing by the element's name is what a person would do.
  namedExactly: 0.7, // The same, if that is not enough.
  exclusion: 1, // Narrowing by what it is not.
  visible: 1.3, // Narrowing by a state.
  handle: 1.4, // Narrowing by more markup.
  scope: 1.5, // Narrowing by an ancestor.
  first: 0.05, // Added for taking the first of several, so that a selector which finds no other goes before.
  renaming: 2, // Below this, an edit has changed names and has dropped next to nothing.
  path: 4, // Added for a path of positions that needs more than new numbers, since it would soon break again.
};

/** How many of the cheapest are kept at each stage, so that their combinations stay few. */
const KEPT = { edits: 24, narrowed: 3, ofAncestors: 6, editScopes: 5, handles: 4 };

/** How many ancestors are looked at. One further up is mostly layout. */
const LEVELS = { wrapper: 3, editScope: 8, staleScope: 12 };

/** The weights in the similarity of two ancestors. Their own names say most. */
const SIMILARITY = { words: 0.6, tag: 0.25, role: 0.15 };

export interface EditRequest {
  units: Unit[];
  /** What the selector found on the green run, if that is known. */
  recorded: SeenElement | undefined;
  /** What it should find now: one element, or a whole list. */
  elements: SeenElement[];
  candidates: SeenElement[];
  renamed: PageNames['renamed'];
}

/** For each unit of the stale selector, the units that take its place. None drops it. */
type Edit = Draft<Unit[][]>;

/** Small edits of a stale selector that may find the elements. Only the page can tell if they do. */
export function editSelector(request: EditRequest): Draft[] {
  const { units } = request;
  if (subjectOf(units) < 0) return [];
  let edits: Edit[] = [{ value: [], cost: 0 }];
  for (const index of units.keys()) {
    const options = optionsFor(index, request);
    const longer = edits.flatMap((edit) =>
      options.map(({ value, cost }) => ({ value: [...edit.value, value], cost: edit.cost + cost })),
    );
    edits = cheapest(longer, KEPT.edits);
  }
  const narrowed = edits.slice(0, KEPT.narrowed).flatMap((edit) => narrow(edit, request));
  return [...edits, ...narrowed].flatMap(({ value, cost }) => {
    const strict = join(units, value, false);
    const loose = join(units, value, true);
    const isLooser = loose.some(({ lead }, index) => lead !== strict[index]?.lead);
    return [{ value: strict, cost }, ...(isLooser ? [{ value: loose, cost: cost + EDIT.loosened }] : [])];
  });
}

function optionsFor(index: number, { units, recorded, elements, renamed }: EditRequest): Draft[] {
  const unit = units[index] as Unit;
  const element = elements[0] as SeenElement;
  const kept = { value: [unit], cost: 0 };
  const subject = subjectOf(units);
  if (index > subject) {
    const isReworded = unit.query?.by === 'has-text' && elements.length === 1 && element.text !== '';
    return isReworded ? [kept, { value: [hasText(element.text)], cost: EDIT.filterText }] : [kept];
  }
  if (unit.syntax === 'filter') return [kept];
  if (index === subject) {
    const names = { renamed, passedOver: recorded?.classes ?? [], recorded: withWrappers(recorded, recorded) };
    if (!unitHolds(unit, element)) return rewriteUnit(unit, element, names);
    // A text that has moved into a child is no longer the element's own.
    const { deeper = sourceOf(unit) } = unit;
    return deeper === sourceOf(unit) ? [kept] : [kept, { value: [writtenAs(unit, deeper)], cost: EDIT.deeper }];
  }

  if (recorded && asksForLabelOf(unit, recorded) && !asksForLabelOf(unit, element) && element.label) {
    const tokens = unit.tokens.map((token) => (token.type === 'text' ? token.write(element.label) : token.source));
    return [{ value: [writtenAs(unit, tokens.join(''))], cost: TOKEN.text }];
  }

  // A search by text also finds the very element that it is called on.
  const mayBeItself = units[subject]?.query?.by === 'text' && subjectOf(units.slice(0, subject)) === index;
  const lineOf = (seen: SeenElement): Markup[] => (mayBeItself ? [seen, ...seen.lineage] : seen.lineage);
  const old = recorded && lineOf(recorded).find((step) => unitHolds(unit, step));
  const isNamed = unit.tokens.some(({ type }) => type !== 'tag' && type !== 'position');
  // A filter needs the unit that it narrows, and a text is a parameter: neither is dropped.
  const canDrop = units[index + 1]?.syntax !== 'filter' && textsOf(unit).length === 0;
  const dropped = canDrop ? [{ value: [], cost: isNamed ? EDIT.droppedName : EDIT.dropped }] : [];
  const stillHolds = lineOf(element).some((step) => unitHolds(unit, step));
  if (stillHolds || (recorded && !old)) return [kept, ...(isNamed && stillHolds ? [] : dropped)];
  const oldDepth = old && recorded ? lineOf(recorded).indexOf(old) : 0;
  const names = { renamed, passedOver: [], recorded: withWrappers(old, recorded) };
  const rewritten = lineOf(element)
    .slice(0, LEVELS.staleScope)
    .flatMap((step, depth) => {
      const distance = 1 - (old ? similarity(old, step) : 0) + EDIT.perLevel * Math.abs(depth - oldDepth);
      const drafts = step.tag === 'body' ? [] : rewriteUnit(unit, step, names);
      return drafts.map(({ value, cost }) => ({ value, cost: cost + EDIT.farAncestor * distance }));
    });
  return [...cheapest(rewritten, KEPT.ofAncestors), ...dropped];
}

/** The recorded element or one of its ancestors, with the few around it. */
function withWrappers(step: Markup | undefined, recorded: SeenElement | undefined): Markup[] {
  if (!step || !recorded) return [];
  return [step, ...recorded.lineage.slice(recorded.lineage.indexOf(step) + 1).slice(0, LEVELS.wrapper)];
}

const similarity = (old: Markup, step: Markup): number =>
  SIMILARITY.words * overlap(markupWords(old), markupWords(step)) +
  SIMILARITY.tag * Number(old.tag === step.tag) +
  SIMILARITY.role * Number(old.role === step.role);

/** Edits for a selector that finds too much, or the wrapper of what it should. */
function narrow(edit: Edit, { units, elements, candidates }: EditRequest): Edit[] {
  const subject = subjectOf(units);
  const unit = units[subject] as Unit;
  const element = elements[0] as SeenElement;
  const own = edit.value[subject]?.[0] as Unit;
  const edits: Edit[] = [];
  const add = (value: Unit[], cost: number, at = subject): void =>
    void edits.push({ value: edit.value.with(at, value), cost });
  const shared = sharedHandles(elements);
  for (const [at, [written]] of edit.value.entries()) {
    const asked = written?.syntax === 'query' && written.query && argumentOf(written.query);
    if (written?.query && asked && asked.match === 'loose')
      add([withText(written.query, { ...asked, match: 'exact' })], edit.cost + EDIT.exact, at);
  }
  const { query, syntax } = unit;
  if (query && JSON.stringify(own.query) === JSON.stringify(query)) {
    const value = query.by === 'role' ? element.name : wordsFor(query.by, element);
    const wasExact = argumentOf(query)?.match === 'exact';
    if (value && !wasExact) add([withText(query, { value, match: 'loose' })], edit.cost + EDIT.named);
    if (value) add([withText(query, { value, match: 'exact' })], edit.cost + EDIT.namedExactly);
  }
  if (syntax === 'css') {
    const written = sourceOf(own);
    for (const { css, cost } of shared.slice(0, KEPT.handles))
      if (!written.includes(css)) add([writtenAs(own, written + css)], edit.cost + (EDIT.handle + cost));
    const exclusion = exclusionOf(elements, candidates);
    if (exclusion) add([writtenAs(own, written + exclusion)], edit.cost + EDIT.exclusion);
  }
  const visible = syntax === 'css' ? [{ ...own, tokens: [...own.tokens, VISIBLE] }] : [own, callOf('filter', VISIBLE)];
  if (element.visible) add(visible, edit.cost + EDIT.visible);

  const isWrapper =
    !unitHolds(unit, element) && element.lineage.slice(0, LEVELS.wrapper).some((step) => unitHolds(unit, step));
  const inner = isWrapper && syntax === 'css' ? [element.tag, ...shared.slice(0, 2).map(({ css }) => css)] : [];
  for (const [order, css] of inner.entries())
    add([unit, { ...cssCall(css), ...INSIDE }], EDIT.inside + EDIT.perInside * order);

  const first = units[0] as Unit;
  const start = edit.value[0]?.[0];
  if (first.syntax === 'xpath' || first.lead || first.prefix || !start || units.slice(0, subject).some(isPositional))
    return edits;
  const scoped = first.syntax === 'css' ? { ...start, ...INSIDE } : start;
  for (const { value, cost } of cheapest(
    scopesIn(element.lineage.slice(0, LEVELS.editScope), EDIT.scope),
    KEPT.editScopes,
  ))
    add([...value, scoped], edit.cost + cost, 0);
  return edits;
}

const withText = (query: Query, text: TextArgument): Unit =>
  queryCall(query.by === 'role' ? { ...query, name: text } : { ...query, text });

/** How a unit is joined to the one before it. */
type Joint = Pick<Unit, 'startsCall' | 'prefix' | 'lead'>;

const INSIDE: Joint = { startsCall: false, prefix: '', lead: ' ' };

/** Joins an edit as the stale units were. For added wrappers, `loosen` turns each "child of" into "anywhere in". */
function join(units: Unit[], edit: Unit[][], loosen: boolean): Unit[] {
  let dropped: Joint | undefined;
  return units.flatMap((unit, index) => {
    const [first, ...rest] = edit[index] ?? [];
    const isXpath = unit.syntax === 'xpath';
    if (!first) {
      dropped = unit.startsCall ? unit : (dropped ?? { ...INSIDE, lead: isXpath ? '//' : ' ' });
      return [];
    }
    let { startsCall, prefix, lead } = unit.startsCall ? unit : (dropped ?? unit);
    if (isXpath && (loosen || dropped) && !/::|^\.\.$/.test(sourceOf(first))) lead = lead.replace(/(?<!\/)\/$/, '//');
    if (loosen && unit.syntax === 'css' && !unit.startsCall && lead.trim() === '>') lead = ' ';
    dropped = undefined;
    return [{ ...first, startsCall, prefix, lead }, ...rest];
  });
}
