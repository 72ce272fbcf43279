import type { Driver } from '../../driver/driver.js';
import type { Situation } from '../../engine/detector.js';
import type { GreenRecord } from '../../engine/green-record.js';
import { now } from '../../engine/pause.js';
import type { Alternative } from '../../events/finding.js';
import type { SeenElement } from '../../match/element-record.js';
import { conditionsOf } from '../../selector/conditions.js';
import { type Dialect, isPositional, nthMatch, sourceOf, textsOf, type Unit } from '../../selector/locator.js';
import { findsExactly, type PageMatch } from '../match-on-page.js';
import { EDIT, editSelector } from './edit-selector.js';
import { FRESH, freshSelectors } from './fresh-selectors.js';
import { cheapest, type Draft, renameExclusions } from './handles.js';
import { renumber } from './renumber.js';
import { restsOnData } from './rests-on-data.js';

/** From this cost on, a selector is written only when nothing else exists, and is called brittle. */
const BRITTLE = 5.5;
/** Each selector that is tried costs a query on the page. Ten are enough for a patch to find one that fits. */
const MOST = { alternatives: 10, tried: 72, fresh: 24, atOnce: 6 };
const PATIENCE_MS = 3000; // On a huge page one text query takes seconds, so after this long one selector is enough.
/** Controls times elements. Past this, a query by name or label takes over 0.1 s, which a spare selector is not worth. */
const MOST_LABEL_SEARCH = 2_500_000;

const LABELABLE = /^(button|input|select|textarea|meter|output|progress)$/;

export interface WriteRequest extends Pick<PageMatch, 'frame' | 'question'> {
  elements: SeenElement[];
  recorded: SeenElement | undefined;
  /** The stale selector found several on the green run, and its step took the first. */
  wasFirstOfSeveral?: boolean | undefined;
  /** Whether a selector may be written down. One that holds a typed value may not. */
  isWritable(selector: string): boolean;
  /** How many are wanted. */
  most: number;
}

/** Selectors that the page confirms to find exactly these elements: small edits of the stale one, then new ones. */
export async function writeSelectors(driver: Driver, request: WriteRequest): Promise<Alternative[]> {
  const { question, elements, most } = request;
  const alternatives = await confirmedDrafts(driver, request);
  // A later step may use this locator after the element's text has changed, so offer one that needs no text.
  const asksForText = (units: Unit[]): boolean => units.some((unit) => textsOf(unit).length > 0);
  const isTiedToText = alternatives.every(({ selector }) => asksForText(driver.dialect.parse(selector)));
  if (
    most === 1 ||
    elements[0]?.kind !== 'content' ||
    question.purpose.readsText ||
    asksForText(question.units) ||
    !isTiedToText
  )
    return alternatives;
  const asRead = { ...question, purpose: { ...question.purpose, readsText: true } };
  return [...alternatives, ...(await confirmedDrafts(driver, { ...request, question: asRead, most: 1 }))];
}

async function confirmedDrafts(driver: Driver, request: WriteRequest): Promise<Alternative[]> {
  const { frame, question, elements, recorded, most } = request;
  const { scope, purpose, candidates, testIdAttributes } = question;
  const renamed = (name: string): string | undefined => question.alignment?.renames.get(name)?.to;
  const units = renameExclusions(question.units, candidates, renamed);
  const { parse, print } = driver.dialect;
  const kept = scope && units[scope.units]?.syntax !== 'filter' ? units.slice(0, scope.units) : [];
  const [first] = units;
  const isPath =
    (first?.syntax === 'xpath' && units.some(isPositional)) ||
    (first && (first.lead + sourceOf(first)).startsWith('/html'));
  const edits = (
    scope?.units === units.length ? [] : editSelector({ units, recorded, elements, candidates, renamed })
  ).map((edit) => ({
    ...edit,
    cost: edit.cost + (isPath ? EDIT.path : 0),
  }));
  const { readsText } = purpose;
  const asked = units.flatMap(textsOf);
  const fresh = freshSelectors({ elements, candidates, testIdAttributes, scope: kept, readsText, asked });
  const isAllowed = (draft: Unit[]): boolean => {
    const conditions = conditionsOf(parse(print(draft)));
    return conditionsOf(units).every((condition) => conditions.includes(condition)) && request.isWritable(print(draft));
  };
  const isSlow = slowQueries(units, candidates);
  // "The first match" is kept only after a plain rename, which still finds the same sort of element.
  const firsts = (request.wasFirstOfSeveral ? edits : [])
    .filter(({ cost }) => cost < EDIT.renaming)
    .map(({ value, cost }) => ({ value: [...value, nthMatch(0)], cost: cost + EDIT.first }));
  const writable = (all: Draft[], count: number): Draft[] => cheapest(inDialect(all, driver.dialect, request), count);
  const drafts = cheapest(
    [
      ...writable([...edits, ...firsts, ...renumber(units, elements, candidates)], MOST.tried - MOST.fresh),
      ...writable(fresh, MOST.fresh),
    ],
    MOST.tried,
  )
    .filter(({ value }) => isAllowed(value))
    .map(({ value, cost }) => ({ selector: print([...frame, ...value]), cost, isSlow: isSlow(value) }))
    .filter(({ selector }, index, all) => all.findIndex((other) => other.selector === selector) === index);

  const finds = ({ selector }: Alternative): Promise<boolean> => findsExactly(driver, selector, elements);
  const alternatives: Alternative[] = [];
  const end = now() + PATIENCE_MS;
  const isEnough = (): boolean => alternatives.length >= (now() < end ? most : 1);
  const confirm = async (run: typeof drafts): Promise<void> => {
    for (let start = 0; start < run.length && !isEnough(); start += MOST.atOnce) {
      const batch = run.slice(start, start + MOST.atOnce);
      const fits = await Promise.all(batch.map(finds));
      const brittle = 'it rests on a generated name, a position or a text that may change';
      for (const { selector, cost } of batch.filter((_, index) => fits[index]))
        alternatives.push({ selector, ...(cost >= BRITTLE && { brittle }) });
    }
  };
  // A slow query is worth its time only if it may be the best selector.
  const firstSlow = drafts.findIndex((draft) => draft.isSlow);
  const rest = firstSlow < 0 ? [] : drafts.splice(firstSlow);
  await confirm(drafts);
  await confirm(alternatives.length > 0 ? rest.filter((draft) => !draft.isSlow) : rest);
  const [only, another] = elements;
  const path = alternatives.length === 0 && only && !another ? await driver.html?.cssPath(frame, only.ref) : undefined;
  const [byPath] = path ? inDialect([{ value: path, cost: 0 }], driver.dialect, request) : [];
  if (!byPath || !isAllowed(byPath.value)) return alternatives.slice(0, most);
  const last = { selector: print([...frame, ...byPath.value]), brittle: 'it rests on the position of the element' };
  return (await finds(last)) ? [last] : [];
}

/**
 * Tells the selectors that would be slow on this page. A query by name or label asks each control for its labels, and
 * for each the browser walks the whole page. If the stale selector does so too, the test is used to the cost.
 */
function slowQueries(stale: Unit[], candidates: SeenElement[]): (draft: Unit[]) => boolean {
  const controls = candidates.filter(({ tag }) => LABELABLE.test(tag)).length;
  const isCostly = controls * candidates.length > MOST_LABEL_SEARCH && !readsLabels(stale);
  return (draft) => isCostly && readsLabels(draft);
}

const readsLabels = (units: Unit[]): boolean =>
  units.some(({ query }) => query?.by === 'label' || (query?.by === 'role' && query.name !== undefined));

/** The drafts in the forms that the framework can write. */
function inDialect(drafts: Draft[], { formsOf }: Dialect, { frame, question, elements }: WriteRequest): Draft[] {
  if (!formsOf) return drafts;
  // Such a framework enters a frame by a step of its own, and not within a locator.
  if (frame.length > 0) return [];
  const isXpath = (units: Unit[]): boolean => units.some(({ syntax }) => syntax === 'xpath');
  return drafts.flatMap(({ value, cost }) =>
    formsOf(value, question.units, elements[0] as SeenElement).map((form) => ({
      value: form,
      cost: cost + (isXpath(form) && !isXpath(question.units) ? FRESH.xpath : 0),
    })),
  );
}

/** `writeSelectors` for a live step, whose selectors may hold no typed value, secret or personal data that the stale one did not. */
export function alternativesFor(
  { driver, test, step }: Situation,
  { frame, question }: Pick<PageMatch, 'frame' | 'question'>,
  elements: SeenElement[],
  record: GreenRecord | undefined,
  most: number = MOST.alternatives,
): Promise<Alternative[]> {
  const isWritable = (selector: string): boolean =>
    !test.typed.bringsData(selector, step.selector) &&
    !restsOnData(driver.dialect, selector, step.selector, elements[0] as SeenElement);
  const known = { recorded: record?.targets[0], wasFirstOfSeveral: record?.wasFirstOfSeveral };
  return writeSelectors(driver, { frame, question, elements, ...known, isWritable, most });
}
