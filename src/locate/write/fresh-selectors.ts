import { isField, type SeenElement, testIdOf } from '../../match/element-record.js';
import { isGenerated } from '../../match/text/words.js';
import { cssCall, type Query, queryCall, type TextArgument, textSatisfies, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { cheapest, type Draft, exclusionOf, handlesOf, sharedHandles } from './handles.js';
import { FRESH, HANDLE, LEVELS } from './thresholds.js';

const KEPT_FRESH = { own: 8, scoped: 4, scopes: 6 }; // The same for new locators.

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
  const own = cheapest(ownSelectors(request), KEPT_FRESH.own);
  const under = (scope: Draft, drafts: Draft[]): Draft[] =>
    drafts.map(({ value, cost }) => ({ value: [...scope.value, ...value], cost: cost + scope.cost }));
  const scoped = cheapest(scopesOf(request), KEPT_FRESH.scopes).flatMap((scope) =>
    under(scope, own.slice(0, KEPT_FRESH.scoped)),
  );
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
  return drafts;
}

function scopesOf({ elements }: FreshRequest): Draft[] {
  const [{ lineage, context, label }] = elements as [SeenElement];
  const shared = lineage
    .filter((step) => elements.every((other) => other.lineage.includes(step)))
    .slice(0, LEVELS.freshScope);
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
