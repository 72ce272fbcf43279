import type { Unit } from '../../selector/locator.js';
import { isPositional, subjectOf, textsOf } from '../../selector/locator.js';
import type { SeenElement } from '../element-record.js';
import { areNested } from '../element-record.js';
import { doubtWithoutRecord, isInScope, vetoWithoutRecord } from '../judge.js';
import type { Question } from '../question.js';
import { staleUnits } from '../question.js';
import { wordsOfName } from '../text/words.js';
import { GUESS, NEARNESS, UNRECORDED } from '../thresholds.js';
import type { Proposal } from '../verdict.js';
import { rounded } from '../verdict.js';
import { canTake } from '../vetoes/cannot-act.js';
import { unmetText } from '../vetoes/expected-value.js';
import { nearTheBest } from './near-the-best.js';
import { meanOf, UnitFit, withoutPrefix } from './unit-fit.js';

interface Fitting {
  elements: [SeenElement, ...SeenElement[]];
  promise: number;
  /** Nothing around it is like one of the locator's scopes. */
  lacksScope?: boolean;
}

/**
 * With no record: the elements, or lists, whose markup and words come nearest to the locator's own. `successors` are
 * names and texts that the app's source has lost, each with the one that took its place.
 */
export function guessByWords(question: Question, isList: boolean, successors: [string, string][]): Proposal[] {
  const { units, purpose } = question;
  if (subjectOf(units) < 0 || staleUnits(question).some(({ isAside, syntax }) => isAside || syntax === 'opaque'))
    return [];
  // An action on "the second row" of a changed table may be one on any row.
  if (purpose.need !== 'any' && staleUnits(question).some((unit) => unit.syntax !== 'filter' && isPositional(unit)))
    return [];
  // In an assertion, the text that a locator looks for is an expected value.
  const renamed = units.map((unit) => withSuccessors(unit, new Map(successors), !purpose.asserts));
  const inSource =
    JSON.stringify(renamed) === JSON.stringify(units) ? [] : fitting({ ...question, units: renamed }, isList);
  const found = inSource.length > 0 ? inSource : fitting(question, isList);
  return found.map(({ elements, promise }) => ({
    elements,
    evidence: [{ key: inSource.length > 0 ? 'renamed-in-source' : 'like-own-words' }],
    confidence: rounded(UNRECORDED.confidence * promise),
    why: doubtWithoutRecord(elements[0], question) ?? { doubt: 'evidence', key: 'only-own-words' },
  }));
}

function withSuccessors(unit: Unit, successors: Map<string, string>, withTexts: boolean): Unit {
  const { query, tokens } = unit;
  const renew = <Value extends { value: string }>(old: Value): Value => ({
    ...old,
    value: successors.get(old.value) ?? old.value,
  });
  if (!query)
    return {
      ...unit,
      tokens: tokens.map((token) => ('value' in token && token.type !== 'tag' ? renew(token) : token)),
    };
  if (query.by === 'testid') return { ...unit, query: { ...query, text: renew(query.text) } };
  if (!withTexts || query.by.startsWith('has-')) return unit;
  return {
    ...unit,
    query:
      query.by === 'role' ? { ...query, name: query.name && renew(query.name) } : { ...query, text: renew(query.text) },
  };
}

function fitting(question: Question, isList: boolean): Fitting[] {
  const { candidates, purpose, units } = question;
  const [fit, byRef] = [new UnitFit(question), new Map(candidates.map((candidate) => [candidate.ref, candidate]))];
  const all = candidates
    .filter((candidate) => isInScope(candidate, question) && isUsable(candidate, question))
    .flatMap((element): Fitting[] => {
      const line = element.lineage.flatMap(({ ref }) => byRef.get(ref) ?? []);
      const { promise = 0, lacksScope } = promiseOf(element, line, question, fit) ?? {};
      return promise >= GUESS.byWords && !vetoWithoutRecord(element, question)
        ? [{ elements: [element], promise, lacksScope }]
        : [];
    });
  const near = nearTheBest(isList ? asLists(all) : all, GUESS.ofTheBestWords);
  if (isList || purpose.readsText) return near;
  const controls = near.filter(
    ({ elements: [element] }, at) => !near.slice(0, at).some(({ elements: [other] }) => areNested(element, other)),
  );
  // The scope was what told these apart.
  if (controls[0]?.lacksScope && controls[1]) return [];
  if (units.some(isPositional)) return controls.slice(0, 1);
  // Words that fit many elements alike name none of them.
  return controls[2] && controls[2].promise === controls[0]?.promise ? [] : controls;
}

function isUsable(element: SeenElement, { purpose, units, scope }: Question): boolean {
  if (purpose.need === 'click' && scope?.refs.has(element.ref)) return false;
  if (!canTake(element, purpose.need) || element.behindDialog || (element.tag === 'label' && purpose.need === 'fill'))
    return false;
  if (purpose.asserts && unmetText(units.slice(subjectOf(units)), element)) return false;
  return element.visible || purpose.need === 'upload';
}

function promiseOf(
  element: SeenElement,
  line: SeenElement[],
  question: Question,
  fit: UnitFit,
): Partial<Fitting> | undefined {
  const [own = [], ...scopes] = withFilters(staleUnits(question)).toReversed();
  const fitOf = ([unit, ...filters]: Unit[], seen: SeenElement): number | undefined =>
    unit && filters.every((filter) => !filter.query || fit.of(filter, seen) !== undefined)
      ? fit.of(unit, seen)
      : undefined;
  const ofOwn = fitOf(own, element);
  if (ofOwn === undefined) return undefined;
  // A scope that has gone may be the very thing that is wrong, such as a dialog that never opened. So the element
  // must have a name of its own in the markup, be in the open dialog, or have its text judged by the step.
  const hasOwnName = own[0]?.tokens.some(({ type }) => /^(id|class|attribute)$/.test(type));
  const standsAlone =
    hasOwnName || question.purpose.readsText || (element.context.dialog !== '' && own[0]?.query !== undefined);
  const ofScopes = scopes.map((scope) => {
    // A wrapper that only named its button may have merged with it.
    const fits = [...(hasOwnName || own[0]?.query ? [] : [element]), ...line].flatMap(
      (step) => fitOf(scope, step) ?? [],
    );
    const isPlace = scope.every((unit) => !unit.query && textsOf(unit).length === 0);
    if (fits.length > 0) return { weight: NEARNESS.scope, fit: Math.max(...fits) };
    const isOthers = ofOwn === 1 ? isSibling(scope, line) : !question.purpose.readsText && fit.isIntact(own[0] as Unit);
    const mayBeGone = isPlace && standsAlone && !isOthers;
    return { weight: NEARNESS.goneScope, fit: mayBeGone ? 0 : undefined };
  });
  return {
    promise: meanOf([{ weight: 1, fit: ofOwn }, ...ofScopes]),
    lacksScope: ofScopes.some((scope) => scope.fit === 0),
  };
}

/** `#model-book` around an element is no new name for `#model-invoice`, but the next one like it. */
function isSibling(scope: Unit[], line: SeenElement[]): boolean {
  const asked = scope
    .flatMap(({ tokens }) => tokens)
    .flatMap((token) => (token.type === 'id' || token.type === 'class' ? [wordsOfName(token.value)] : []));
  const names = line.flatMap(({ attrs, classes }) => [attrs.id ?? '', ...classes]).map(wordsOfName);
  return asked.some(
    (words) =>
      withoutPrefix(words).length > 1 && names.some((name) => name.slice(0, -1).join() === words.slice(0, -1).join()),
  );
}

/** Each unit that finds elements, with the filters that follow it. */
function withFilters(units: Unit[]): Unit[][] {
  const starts = [...units.keys()].filter((index) => units[index]?.syntax !== 'filter');
  return starts.map((start, order) => units.slice(start, starts[order + 1]));
}

/** The elements that are built alike and fit alike. */
function asLists(all: Fitting[]): Fitting[] {
  const lists = new Map<string, Fitting>();
  for (const { elements, promise } of all) {
    const [{ tag, classes, lineage }] = elements;
    const shape = [lineage[0]?.tag, tag, classes[0], rounded(promise)].join();
    lists.set(shape, {
      promise,
      elements: [...(lists.get(shape)?.elements ?? []), ...elements] as Fitting['elements'],
    });
  }
  return [...lists.values()];
}
