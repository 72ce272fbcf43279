import type { Sighting } from '../match/element-record.js';
import { isGenerated } from '../match/generated.js';
import { testIdOf } from '../match/test-id.js';
import { formatQuery, type TextArgument } from '../selector/query.js';
import { cheapest, type Draft } from './draft.js';
import { exclusionOf } from './exclusion.js';
import { handlesOf } from './handles.js';

/** A new locator costs more than a small edit, and less than one that leans on a counted id. */
const NEW = 2.2;

export interface FreshRequest {
  elements: Sighting[];
  candidates: Sighting[];
  testIdAttributes: readonly string[];
  /** The part of the old selector that still works, with its ` >> `, or empty. */
  scope: string;
  /** The step reads or checks the text, so a locator must not depend on it. */
  readsText: boolean;
}

/** New locators that may find the elements, in the order that Playwright's guide recommends. */
export function freshSelectors(request: FreshRequest): Draft[] {
  const own = cheapest(ownSelectors(request), 8);
  const scopes = cheapest(scopesOf(request), 6);
  const scoped = scopes.flatMap((scope) =>
    own.slice(0, 4).map((draft) => ({ text: `${scope.text} >> ${draft.text}`, cost: draft.cost + scope.cost })),
  );
  // The old scope may hold the test's parameters, so a locator that keeps it comes first.
  const kept = request.scope ? own.map(({ text, cost }) => ({ text: request.scope + text, cost: cost - 0.3 })) : [];
  return [...kept, ...own, ...scoped].map(({ text, cost }) => ({ text, cost: cost + NEW }));
}

const loose = (value: string): TextArgument => ({ value, match: 'loose' });
const exact = (value: string): TextArgument => ({ value, match: 'exact' });

function ownSelectors({ elements, candidates, testIdAttributes, readsText }: FreshRequest): Draft[] {
  const [element] = elements as [Sighting];
  const exclusion = exclusionOf(elements, candidates);
  const { attrs, role, name, label, text, kind, tag } = element;
  const isShared = (css: string): boolean =>
    elements.every((other) => handlesOf(other).some((handle) => handle.css === css));
  const drafts: Draft[] = handlesOf(element)
    .filter(({ css }) => isShared(css))
    .map(({ css, cost, type }) => ({ text: css + exclusion, cost: (type === 'class' ? 0.7 : 0.4) + cost }));
  const testId = testIdAttributes.includes(element.testIdName ?? '') ? testIdOf(element) : '';
  if (testId && !isGenerated(testId) && elements.every((other) => testIdOf(other) === testId)) {
    const attribute = testIdAttributes.length > 1 ? JSON.stringify(testIdAttributes.join()) : testIdAttributes.join();
    drafts.push({ text: formatQuery({ by: 'testid', attribute, text: exact(testId) }), cost: 0 });
  }
  if (role && role !== 'generic') drafts.push({ text: formatQuery({ by: 'role', role, states: [] }), cost: 1.6 });
  drafts.push({ text: tag + exclusion, cost: 2 });
  if (elements.length > 1) {
    const parent = element.lineage[0]?.tag;
    const isAlike = parent && elements.every(({ lineage }) => lineage[0]?.tag === parent);
    return isAlike ? [...drafts, { text: `${parent} > ${tag}${exclusion}`, cost: 2.1 }] : drafts;
  }

  const byWords = (value: string | undefined, cost: number, format: (text: TextArgument) => string): void => {
    if (!value || value.length > 80 || (readsText && value === text)) return;
    // A count or a price in a name changes with the page's state.
    const lasting = cost + (/\d/.test(value) ? 1.2 : 0);
    drafts.push({ text: format(loose(value)), cost: lasting }, { text: format(exact(value)), cost: lasting + 0.05 });
  };
  if (role && element.host === 0) {
    byWords(name || (role === 'heading' ? text : ''), 0.1, (words) =>
      formatQuery({ by: 'role', role, name: words, states: [] }),
    );
  }
  if (kind !== 'content' && kind !== 'control')
    byWords(label, 0.2, (words) => formatQuery({ by: 'label', text: words }));
  for (const by of ['placeholder', 'alt', 'title'] as const)
    byWords(attrs[by], 0.45, (words) => formatQuery({ by, text: words }));
  byWords(text, 0.9, (words) => formatQuery({ by: 'text', text: words }));
  return drafts;
}

function scopesOf({ elements }: FreshRequest): Draft[] {
  const [{ lineage, context, label }] = elements as [Sighting];
  const shared = lineage.filter((step) => elements.every((other) => other.lineage.includes(step))).slice(0, 10);
  const scopes = shared.flatMap((step, depth) =>
    handlesOf(step)
      .slice(0, 2)
      .map(({ css, cost }) => ({ text: css, cost: 0.6 + cost + 0.05 * depth })),
  );
  const withText = (css: string, value: string, cost: number): Draft => ({
    text: `${css} >> ${formatQuery({ by: 'has-text', text: loose(value) })}`,
    cost,
  });
  const key = context.item?.keys[0];
  const row = shared.find(({ tag, classes }) => `${tag}.${classes[0] ?? ''}` === context.item?.shape);
  const cssOf = (step: (typeof shared)[number]): string =>
    handlesOf(step).find(({ type, cost }) => type === 'class' && cost < 1)?.css ?? step.tag;
  if (row && key) scopes.push(withText(cssOf(row), key, 0.55));
  if (shared[0] && label) scopes.push(withText(cssOf(shared[0]), label, 0.8));
  const section = shared.find(({ tag }) => /^(section|fieldset|article|form)$/.test(tag));
  if (section && context.heading) scopes.push(withText(cssOf(section), context.heading, 0.7));
  if (context.dialog) scopes.push({ text: formatQuery({ by: 'role', role: 'dialog', states: [] }), cost: 0.5 });
  if (context.landmark) scopes.push({ text: context.landmark, cost: 0.9 });
  return scopes;
}
