import type { Reason } from '../reasons/reason.js';
import { intentOf, sourceOf, subjectOf, textsOf, type Unit } from '../selector/locator.js';
import { areNested, type SeenElement, testIdOf } from './element-record.js';
import { doubtWithoutRecord, isInScope, vetoWithoutRecord } from './judge.js';
import type { Question } from './question.js';
import { conflictBetween } from './text/meaning.js';
import { isGenerated, lastingWords, numbersOf, overlap, squash, wordsOf, wordsOfName } from './text/words.js';
import { RESEMBLANCE, THRESHOLDS, UNRECORDED } from './thresholds.js';
import { NOTHING_ALIKE, type Refusal, rounded, type Verdict, withProposal } from './verdict.js';
import { canTake } from './vetoes/cannot-act.js';
import { unmetText } from './vetoes/expected-value.js';
import { statesAsked } from './vetoes/lost-state.js';

/** From 0 to 1: how near a candidate's names come to the locator's words, allowing for spelling. */
export type Nearness = (words: string, names: string[]) => number;

/** Words that say what sort of thing is meant, not which. */
const SORT =
  /^(btn|button|link|input|field|txt|textbox|select|dropdown|checkbox)|(btn|button|link|input|field|textbox|select|dropdown|checkbox)$/g;

/** What a label may end in without naming another field: a unit, as in "Weight [kg]". */
const UNIT = /\s*\[[^\]]{1,4}\]$/;

/** Rule "no record": only the locator's own words can name the element, and they must name exactly one. */
export function matchUnrecorded(asWritten: Question, nearness: Nearness): Verdict {
  const question = { ...asWritten, units: joinWords(asWritten.units) };
  const { units, scope } = question;
  const subject = subjectOf(units);
  const asked = wordsAsked(units.slice(subject));
  const usable = question.candidates.filter(
    (candidate) => isInScope(candidate, question) && isUsable(candidate, question),
  );
  const named = innermost(
    usable.filter((candidate) => asked.length > 0 && asked.every((words) => isNamedBy(candidate, words, question))),
  );
  // A scope that finds nothing may be the very thing that is wrong, such as a dialog that never opened.
  const isScoped = units
    .slice(scope?.units ?? 0, subject)
    .every((unit) => wordsAsked([unit]).length === 0 && !unit.query);
  const asksForState = units.some((unit) => statesAsked(unit).length > 0);
  const [only] = named;
  if (only && named.length === 1 && isScoped && !asksForState) return answerWith(only, question);

  const ranked = usable
    .map((element) => ({ element, score: resemblance(element, question, nearness) }))
    .sort((a, b) => Number(named.includes(b.element)) - Number(named.includes(a.element)) || b.score - a.score);
  const [nearest] = ranked;
  if (!nearest) return NOTHING_ALIKE;
  const isBarred = !isScoped || asksForState;
  const barrier: Reason = { key: asksForState ? 'asks-for-state' : 'scope-gone' };
  const isTie = named.length > 1;
  const why: Reason = isTie
    ? { key: 'names-several' }
    : isBarred
      ? barrier
      : { key: 'not-its-name', asked: asked.join(' ') };
  const offered =
    isTie || isBarred || asked.length === 0
      ? []
      : innermost(ranked.slice(0, UNRECORDED.offered).map(({ element }) => element));
  const open = offered.filter((other) => !contradicts(other, asked.join(' ')) && !numbersDiffer(other, units));
  const [{ element }, score] = [nearest, rounded(nearest.score)];
  const veto = vetoWithoutRecord(element, question);
  const refusal: Refusal = { matched: false, isTie, nearest: { element, score, why: veto ?? why }, open };
  if (veto || isBarred || !(isTie || (open[0] === element && score >= THRESHOLDS.suggestionScore))) return refusal;
  const doubt = doubtWithoutRecord(element, question) ?? { ...why, doubt: isTie ? 'tie' : 'evidence' };
  return withProposal(refusal, { elements: [element], evidence: [], confidence: score, why: doubt });
}

/** The verdict on the one element that the locator's words name. */
function answerWith(element: SeenElement, question: Question): Verdict {
  const found = { elements: [element], evidence: [{ key: 'own-words' } as const], confidence: UNRECORDED.confidence };
  const [veto, doubt] = [vetoWithoutRecord(element, question), doubtWithoutRecord(element, question)];
  const refuse = (why: Reason): Refusal => ({ ...NOTHING_ALIKE, nearest: { element, score: found.confidence, why } });
  if (veto) return refuse(veto);
  return doubt ? withProposal(refuse(doubt), { ...found, why: doubt }) : { matched: true, sure: false, ...found };
}

/** `Date of birth` reads as three nested tags, but a capital shows it to be one name. */
function joinWords(units: Unit[]): Unit[] {
  const start = units.findLastIndex(({ lead, startsCall }) => startsCall || lead !== ' ');
  const [first, ...rest] = units.slice(start);
  const source = units
    .slice(start)
    .map((unit) => unit.lead + sourceOf(unit))
    .join('');
  if (!first || rest.length === 0 || !/^\p{Lu}\p{Ll}[\p{L} ]*$/u.test(source)) return units;
  return [...units.slice(0, start), { ...first, tokens: [{ type: 'tag', value: source, source }] }];
}

function isUsable(candidate: SeenElement, { purpose, units }: Question): boolean {
  const isShown = (candidate.visible || purpose.need === 'upload') && !candidate.behindDialog;
  const canAct =
    canTake(candidate, purpose.need) && (purpose.need === 'any' || candidate.tag !== 'label') && candidate.host === 0;
  const isAsked = !purpose.asserts || !unmetText(units.slice(subjectOf(units)), candidate);
  return (
    isShown &&
    canAct &&
    isAsked &&
    (purpose.need !== 'click' || candidate.clickable) &&
    !/^h\d$/.test(purpose.need === 'click' ? candidate.tag : '')
  );
}

/** One phrase for each id, class, attribute value and text in the units. */
function wordsAsked(units: Unit[]): string[] {
  const phrases = units.flatMap((unit) => [
    ...textsOf(unit).map(({ value }) => value),
    ...(unit.query?.by === 'testid' ? [unit.query.text.value] : []),
    ...unit.tokens.flatMap((token) => {
      if (token.type === 'attribute') return token.name === 'type' || token.name === 'role' ? [] : [token.value];
      // No element has the tag `Password`: it is a word where a selector should have been.
      if (token.type === 'tag') return /[A-Z_]/.test(token.source) ? [token.source] : [];
      return token.type === 'id' || token.type === 'class' ? [token.value] : [];
    }),
  ]);
  return phrases.filter((phrase) => phrase && !isGenerated(phrase));
}

const namesOf = (element: SeenElement, withText: boolean): string[] =>
  [
    element.attrs.id,
    testIdOf(element),
    element.attrs.name,
    ...element.classes,
    ...shownNamesOf(element, withText),
  ].filter((value): value is string => Boolean(value));

function shownNamesOf({ kind, tag, attrs, name, text, label }: SeenElement, withText: boolean): string[] {
  const shown =
    kind === 'content'
      ? withText
        ? [name, text]
        : /[:：]$/.test(label) || tag === 'dd'
          ? [label]
          : []
      : [name, text, label, label.replace(UNIT, ''), attrs.placeholder, attrs.title];
  return shown.filter((value): value is string => Boolean(value));
}

function isNamedBy(candidate: SeenElement, phrase: string, { units }: Question): boolean {
  const core = (text: string): string => squash(text).replace(SORT, '');
  const isText = units.flatMap(textsOf).some(({ value }) => value === phrase);
  // An id that repeats the text which a locator asks for does not show that the element still says it.
  const names = isText ? shownNamesOf(candidate, true) : namesOf(candidate, false);
  return core(phrase).length > 1 && names.some((name) => core(name) === core(phrase));
}

const innermost = (elements: SeenElement[]): SeenElement[] =>
  elements.filter(
    (element) =>
      element.kind !== 'content' ||
      !elements.some(
        (other) =>
          other !== element &&
          areNested(element, other) &&
          (other.kind !== 'content' || other.lineage.length > element.lineage.length),
      ),
  );

function resemblance(element: SeenElement, { units, purpose }: Question, nearness: Nearness): number {
  const [names, own] = [namesOf(element, true), wordsAsked(units.slice(subjectOf(units)))];
  const words = wordsAsked(units).flatMap(wordsOfName);
  const around = [
    ...(element.context.item?.texts ?? []),
    element.context.heading,
    element.tag,
    element.attrs.type ?? '',
  ];
  const has = [...names.flatMap(lastingWords), ...around.flatMap(wordsOf)];
  const covered = words.filter((word) => overlap([word], has) > 0).length / Math.max(1, words.length);
  const closest = Math.max(0, ...names.map((name) => overlap(lastingWords(name), own.flatMap(wordsOfName))));
  const score =
    RESEMBLANCE.covered * covered +
    RESEMBLANCE.closest * closest +
    RESEMBLANCE.spelling * (covered > 0 || element.kind !== 'content' ? nearness(own.join(' '), names) : 0);
  return purpose.need === 'click' && element.kind !== 'control' && element.kind !== 'toggle'
    ? RESEMBLANCE.notAControl * score
    : score;
}

function contradicts({ name, text }: SeenElement, asked: string): boolean {
  const words = wordsOfName(asked).join(' ');
  const title = name || text;
  return (
    (numbersOf(words) !== '' && numbersOf(words) !== numbersOf(title)) || conflictBetween(words, title) !== undefined
  );
}

/** The text of `describe()` is intent, and a number in it binds. */
function numbersDiffer({ name, text }: SeenElement, units: Unit[]): boolean {
  const meant = numbersOf(intentOf(units) ?? '');
  const shown = numbersOf(name || text);
  return meant !== '' && shown !== '' && meant !== shown;
}
