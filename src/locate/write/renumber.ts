import type { SeenElement } from '../../match/element-record.js';
import { unitHolds } from '../../match/holds.js';
import { subjectOf, type Token, type Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';
import { cheapest, type Draft } from './handles.js';

/** The cost of a new number. The snapshot lacks some siblings, such as scripts, so the old one's neighbours are tried too. */
const NUMBER = { counted: 0.25, neighbour: 0.45 };
const MOST_DRAFTS = 12; // Each costs a query.

/** `:nth-child(3)`, `:nth-of-type(3)`, or the `3` of an XPath step. */
const NUMBERED = /^(?::nth-(?:last-)?(?:child|of-type)\(\s*(\d+)\s*\)|(\d+))$/;

/** The stale selector with other numbers in its positions, for when a column or a sibling has come or gone. */
export function renumber(units: Unit[], elements: SeenElement[], candidates: SeenElement[]): Draft[] {
  const [element] = elements;
  if (!element) return [];
  let drafts: Draft[] = [{ value: [], cost: 0 }];
  for (const [index, unit] of units.entries()) {
    const options = [
      { value: unit, cost: 0 },
      ...renumberUnit(unit, stepsFor(units, index, element), element, candidates),
    ];
    const longer = drafts.flatMap((draft) =>
      options.map(({ value, cost }) => ({ value: [...draft.value, value], cost: draft.cost + cost })),
    );
    drafts = cheapest(longer, MOST_DRAFTS + 1);
  }
  return drafts.filter(({ cost }) => cost > 0);
}

/** The element or the ancestors that a unit may stand for. Child steps from there to the element leave only one. */
function stepsFor(units: Unit[], index: number, element: SeenElement): Markup[] {
  const below = units.slice(index + 1, subjectOf(units) + 1).filter(({ syntax }) => syntax !== 'filter');
  const line = [element, ...element.lineage].slice(below.length);
  const isDirect = below.every(({ lead }) => ['>', '/'].includes(lead.trim()));
  return (isDirect ? line.slice(0, 1) : line).filter((step) => unitHolds(units[index] as Unit, step));
}

function renumberUnit(unit: Unit, steps: Markup[], element: SeenElement, candidates: SeenElement[]): Draft<Unit>[] {
  const token = unit.tokens.find(({ type, source }) => type === 'position' && NUMBERED.test(source));
  // The order of rows is data, so a new number would be wrong again in the next run.
  const { item } = element.context;
  const isRow = ({ tag, classes }: Markup): boolean =>
    tag === 'tr' || (item?.row === true && item.shape === `${tag}.${classes[0] ?? ''}` && classes.length > 0);
  if (!token || !steps[0] || isRow(steps[0])) return [];
  const old = Number(/\d+/.exec(token.source));
  const costs = new Map([old + 1, old - 1].map((number) => [number, NUMBER.neighbour]));
  for (const step of steps) costs.set(numberOf(step, token, unit, element, candidates), NUMBER.counted);
  return [...costs]
    .filter(([number]) => number > 0 && number !== old)
    .map(([number, cost]) => {
      const renumbered = { ...token, source: token.source.replace(/\d+/, String(number)) };
      return { value: { ...unit, tokens: unit.tokens.with(unit.tokens.indexOf(token), renumbered) }, cost };
    });
}

/** The place of `step` among the siblings that the token counts, from 1; or 0 if the snapshot does not show it. */
function numberOf(
  step: Markup,
  { source }: Token,
  unit: Unit,
  element: SeenElement,
  candidates: SeenElement[],
): number {
  const line = [element, ...element.lineage];
  const parent = line[line.indexOf(step) + 1];
  const isCounted = (sibling: SeenElement): boolean =>
    unit.syntax === 'xpath' ? unitHolds(unit, sibling) : source.includes('child') || sibling.tag === step.tag;
  const siblings = candidates.filter((other) => other.lineage[0]?.ref === parent?.ref && isCounted(other));
  return (source.includes('last') ? siblings.toReversed() : siblings).findIndex(({ ref }) => ref === step.ref) + 1;
}
