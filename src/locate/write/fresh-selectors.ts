import { isField, type SeenElement, testIdOf } from '../../match/element-record.js';
import { isGenerated } from '../../match/text/words.js';
import { cssString } from '../../selector/css.js';
import { cssCall, type Query, queryCall, type TextArgument, textSatisfies, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { cheapest, type Draft, exclusionOf, HANDLE, handlesOf, sharedHandles } from './handles.js';

/** The cost of a new locator, in the order that Playwright's guide recommends. */
export const FRESH = {
  base: 2.2, // More than a small edit, and less than one that leans on a counted id.
  keptScope: -0.3, // The old scope may hold the test's parameters.
  query: { role: 0.1, label: 0.2, attribute: 0.45, text: 0.9 }, // By its words.
  filtered: 0.6, // By a handle and the text that the old locator had, which goes before a handle alone.
  ofInput: { words: 0.2, for: 0.1, around: 0.3 }, // A label or wrapper, by the input that it is clicked for.
  exact: 0.05, // Added for an exact match, which is used only where the loose one finds more.
  digits: 1.2, // Added for a count or a price, which changes with the page's state.
  css: { class: 0.7, other: 0.4 }, // Added to the cost of a handle.
  bare: { role: 1.6, tag: 2, child: 2.1 }, // With no name, it is alone only by luck.
  scope: { dialog: 0.5, row: 0.55, handle: 0.6, section: 0.7, label: 0.8, landmark: 0.9 }, // What users go by is first.
  perLevel: 0.05, // A nearer scope is likelier to move with the element.
  xpath: 0.4, // Added where a framework needs XPath for words, so that a sound id goes first.
  longestText: 80, // A longer text makes an unreadable locator.
};

const KEPT = { own: 8, scoped: 4, scopes: 6 }; // Only the cheapest drafts are kept, so that their combinations stay few.
const SCOPE_LEVELS = 10; // An ancestor further up is mostly layout.
const WRAPPER_LEVELS = 3; // A styled checkbox or switch is no more than this far above its input.

export interface FreshRequest {
  elements: SeenElement[];
  candidates: SeenElement[];
  testIdAttributes: readonly string[];
  /** The part of the old selector that still works, if any. */
  scope: Unit[];
  /** The step reads or checks the text, so a locator must not depend on it. */
  readsText: boolean;
  /** The texts that the stale selector looks for. */
  asked: TextArgument[];
}

/** New locators that may find the elements. */
export function freshSelectors(request: FreshRequest): Draft[] {
  const own = cheapest(ownSelectors(request), KEPT.own);
  const under = (scope: Draft, drafts: Draft[]): Draft[] =>
    drafts.map(({ value, cost }) => ({ value: [...scope.value, ...value], cost: cost + scope.cost }));
  const scoped = cheapest(scopesOf(request), KEPT.scopes).flatMap((scope) => under(scope, own.slice(0, KEPT.scoped)));
  const kept = request.scope.length > 0 ? under({ value: request.scope, cost: FRESH.keptScope }, own) : [];
  return under({ value: [], cost: FRESH.base }, [...kept, ...own, ...scoped]);
}

export const hasText = (value: string): Unit => queryCall({ by: 'has-text', text: { value, match: 'loose' } });

/** The two best handles of each ancestor. */
export const scopesIn = (lineage: Markup[], base: number): Draft[] =>
  lineage.flatMap((step, depth) =>
    handlesOf(step)
      .slice(0, 2)
      .map(({ css, cost }) => byCss(css, base + cost + FRESH.perLevel * depth)),
  );

const byCss = (css: string, cost: number): Draft => ({ value: [cssCall(css)], cost });
const byQuery = (query: Query, cost: number): Draft => ({ value: [queryCall(query)], cost });

function ownSelectors(request: FreshRequest): Draft[] {
  const { elements, candidates, testIdAttributes: attributes, readsText, asked } = request;
  const [element] = elements as [SeenElement];
  const exclusion = exclusionOf(elements, candidates);
  const { attrs, role, name, label, text, tag } = element;
  const drafts = sharedHandles(elements).map(({ css, cost, type }) =>
    byCss(css + exclusion, (type === 'class' ? FRESH.css.class : FRESH.css.other) + cost),
  );
  const testId = attributes.includes(element.testIdName ?? '') ? testIdOf(element) : '';
  if (testId && !isGenerated(testId) && elements.every((other) => testIdOf(other) === testId))
    drafts.push(byQuery({ by: 'testid', attributes, text: { value: testId, match: 'exact' } }, 0));
  if (role && role !== 'generic') drafts.push(byQuery({ by: 'role', role, states: [] }, FRESH.bare.role));
  drafts.push(byCss(tag + exclusion, FRESH.bare.tag));
  if (elements.length > 1) {
    const parent = element.lineage[0]?.tag;
    const isAlike = parent && elements.every(({ lineage }) => lineage[0]?.tag === parent);
    return isAlike ? [...drafts, byCss(`${parent} > ${tag}${exclusion}`, FRESH.bare.child)] : drafts;
  }

  const byWords = (value: string | undefined, cost: number, toQuery: (text: TextArgument) => Query): void => {
    if (!value || value.length > FRESH.longestText || (readsText && value === text)) return;
    const lasting = cost + (/\d/.test(value) ? FRESH.digits : 0);
    drafts.push(
      byQuery(toQuery({ value, match: 'loose' }), lasting),
      byQuery(toQuery({ value, match: 'exact' }), lasting + FRESH.exact),
    );
  };
  if (role && element.host === 0)
    byWords(name || (role === 'heading' ? text : ''), FRESH.query.role, (words) => ({
      by: 'role',
      role,
      name: words,
      states: [],
    }));
  if (isField(element) || element.kind === 'frame')
    byWords(label, FRESH.query.label, (words) => ({ by: 'label', text: words }));
  for (const by of ['placeholder', 'alt', 'title'] as const)
    byWords(attrs[by], FRESH.query.attribute, (words) => ({ by, text: words }));
  byWords(text, FRESH.query.text, (words) => ({ by: 'text', text: words }));
  // A text that the stale locator filters by is mostly a parameter, which a search by text would give to a child.
  for (const words of asked.filter((words) => words.match === 'loose' && textSatisfies(text, words))) {
    const holders = [...(tag.includes('-') ? [{ css: tag, cost: 0 }] : []), ...handlesOf(element).slice(0, 2)];
    drafts.push(
      ...holders.map(({ css, cost }) => ({
        value: [cssCall(css), hasText(words.value)],
        cost: FRESH.filtered + cost,
      })),
    );
  }
  return [...drafts, ...byItsInput(element, request)];
}

/** The label or wrapper of a hidden input often has no name of its own, so it is found through that input. */
function byItsInput(element: SeenElement, { candidates, readsText }: FreshRequest): Draft[] {
  const { tag, attrs, text } = element;
  const isItsInput = (other: SeenElement): boolean =>
    other.tag === 'input' &&
    (attrs.for
      ? other.attrs.id === attrs.for
      : other.lineage.slice(0, WRAPPER_LEVELS).some(({ ref }) => ref === element.ref));
  const [input, another] = element.kind === 'content' || tag === 'label' ? candidates.filter(isItsInput) : [];
  if (!input || another) return [];
  const isLasting = ({ cost }: { cost: number }): boolean => cost < HANDLE.lasting;
  const ownClass = handlesOf(element).find((handle) => handle.type === 'class' && isLasting(handle));
  const own = tag === 'label' ? tag : ownClass?.css;
  if (!own) return [];
  const drafts = handlesOf(input)
    .filter(isLasting)
    .flatMap(({ type, css, cost }) => {
      if (!attrs.for) return [byCss(`${own}:has(${css})`, FRESH.ofInput.around + cost)];
      return type === 'id' ? [byCss(`${own}[for=${cssString(attrs.for)}]`, FRESH.ofInput.for + cost)] : [];
    });
  if (text && text.length <= FRESH.longestText && !readsText)
    drafts.push({
      value: [cssCall(own), hasText(text)],
      cost: FRESH.ofInput.words + (/\d/.test(text) ? FRESH.digits : 0),
    });
  return drafts;
}

function scopesOf({ elements }: FreshRequest): Draft[] {
  const [{ lineage, context, label }] = elements as [SeenElement];
  const shared = lineage
    .filter((step) => elements.every((other) => other.lineage.includes(step)))
    .slice(0, SCOPE_LEVELS);
  const scopes = scopesIn(shared, FRESH.scope.handle);
  const addWithText = (step: Markup | undefined, text: string | undefined, cost: number): void => {
    const own = step && handlesOf(step).find((handle) => handle.type === 'class' && handle.cost < HANDLE.lasting);
    if (step && text) scopes.push({ value: [cssCall(own?.css ?? step.tag), hasText(text)], cost });
  };
  const row = shared.find(({ tag, classes }) => `${tag}.${classes[0] ?? ''}` === context.item?.shape);
  const section = shared.find(({ tag }) => /^(section|fieldset|article|form)$/.test(tag));
  addWithText(row, context.item?.keys[0], FRESH.scope.row);
  addWithText(shared[0], label, FRESH.scope.label);
  addWithText(section, context.heading, FRESH.scope.section);
  if (context.dialog) scopes.push(byQuery({ by: 'role', role: 'dialog', states: [] }, FRESH.scope.dialog));
  if (context.landmark) scopes.push(byCss(context.landmark, FRESH.scope.landmark));
  return scopes;
}
