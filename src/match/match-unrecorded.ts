import { fromUnits, sourceOf, subjectOf, textsOf, type Unit } from '../selector/units.js';
import { quoted } from './describe-element.js';
import { areNested, type Sighting } from './element-record.js';
import { isGenerated, lastingWords } from './generated.js';
import { isInScope } from './judge.js';
import { conflictBetween } from './meaning.js';
import { IS_IT_THE_ONE, withProposal } from './proposal.js';
import type { Question } from './question.js';
import { testIdOf } from './test-id.js';
import type { Refusal, Verdict } from './verdict.js';
import { canTake } from './vetoes/cannot-act.js';
import { unmetText } from './vetoes/expected-value.js';
import { statesAsked } from './vetoes/lost-state.js';
import { THRESHOLDS } from './weights.js';
import { doubtWithoutRecord, vetoWithoutRecord } from './without-record.js';
import { numbersOf, overlap, squash, wordsOf, wordsOfName } from './words.js';

/** From 0 to 1: how near a candidate's names come to the locator's words, allowing for spelling. */
export type Nearness = (words: string, names: string[]) => number;

/** Words that say what sort of thing is meant, not which. */
const SORT =
  /^(btn|button|link|input|field|txt|textbox|select|dropdown|checkbox)|(btn|button|link|input|field|textbox|select|dropdown|checkbox)$/g;

/** What a label may end in without naming another field: a unit, as in "Weight [kg]". */
const UNIT = /\s*\[[^\]]{1,4}\]$/;

/** Rule 11: with no record, only the locator's own words can name the element, and they must name exactly one. */
export function matchUnrecorded(asWritten: Question, nearness: Nearness): Verdict {
  const question = { ...asWritten, units: joinWords(asWritten.units) };
  const { units, purpose, scope } = question;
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

  const all = wordsAsked(units);
  const ranked = usable
    .map((element) => ({ element, score: resemblance(element, all, asked, nearness, purpose.need === 'click') }))
    .sort((a, b) => Number(named.includes(b.element)) - Number(named.includes(a.element)) || b.score - a.score);
  const [nearest] = ranked;
  if (!nearest) return { matched: false, key: 'nothing-alike', open: [] };
  const key: Refusal['key'] = named.length > 1 ? 'tie' : isScoped && !asksForState ? 'no-evidence' : 'vetoed';
  const why = {
    tie: "the locator's words name several elements",
    'no-evidence': `there is no record, and ${quoted(asked.join(' '))} is not its name`,
    vetoed: asksForState ? 'the locator asks for a state' : "there is no record, and the locator's scope finds nothing",
  }[key];
  const open =
    key === 'no-evidence' && asked.length > 0 ? innermost(ranked.slice(0, 30).map(({ element }) => element)) : [];
  const { element } = nearest;
  const score = Math.round(100 * nearest.score) / 100;
  const veto = vetoWithoutRecord(element, question);
  const refusal: Refusal = {
    matched: false,
    key,
    nearest: { element, score, why: veto ?? why },
    open: open.filter((other) => !contradicts(other, asked.join(' ')) && !numbersDiffer(other, units)),
  };
  const isTie = key === 'tie' && isScoped && !asksForState;
  if (veto || !(isTie || (refusal.open[0] === element && score >= THRESHOLDS.suggestionScore))) return refusal;
  const doubt = doubtWithoutRecord(element, question) ?? { key: isTie ? 'tie' : 'evidence', why, check: IS_IT_THE_ONE };
  return withProposal(refusal, { elements: [element], grounds: [], confidence: score, doubt });
}

/** The verdict on the one element that the locator's words name. */
function answerWith(element: Sighting, question: Question): Verdict {
  const found = { elements: [element], grounds: ["the locator's own words name it, and no other"], confidence: 0.8 };
  const [veto, doubt] = [vetoWithoutRecord(element, question), doubtWithoutRecord(element, question)];
  const refusal: Refusal = {
    matched: false,
    key: 'vetoed',
    nearest: { element, score: found.confidence, why: veto ?? '' },
    open: [],
  };
  if (veto) return refusal;
  return doubt ? withProposal(refusal, { ...found, doubt }) : { matched: true, sure: false, ...found };
}

/** `Date of birth` reads as three nested tags, but a capital shows it to be one name. */
function joinWords(units: Unit[]): Unit[] {
  const start = units.findLastIndex(({ lead }) => lead !== ' ');
  const [first, ...rest] = units.slice(start);
  const source = fromUnits(units.slice(start));
  if (!first || rest.length === 0 || !/^\p{Lu}\p{Ll}[\p{L} ]*$/u.test(source)) return units;
  return [...units.slice(0, start), { ...first, tokens: [{ type: 'tag', value: source, source }] }];
}

function isUsable(candidate: Sighting, { purpose, units }: Question): boolean {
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

const namesOf = (element: Sighting, withText: boolean): string[] =>
  [
    element.attrs.id,
    testIdOf(element),
    element.attrs.name,
    ...element.classes,
    ...shownNamesOf(element, withText),
  ].filter((value): value is string => Boolean(value));

function shownNamesOf({ kind, tag, attrs, name, text, label }: Sighting, withText: boolean): string[] {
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

function isNamedBy(candidate: Sighting, phrase: string, { units }: Question): boolean {
  const core = (text: string): string => squash(text).replace(SORT, '');
  const isText = units.flatMap(textsOf).some(({ value }) => value === phrase);
  // An id that repeats the text which a locator asks for does not show that the element still says it.
  const names = isText ? shownNamesOf(candidate, true) : namesOf(candidate, false);
  return core(phrase).length > 1 && names.some((name) => core(name) === core(phrase));
}

const innermost = (elements: Sighting[]): Sighting[] =>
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

function resemblance(
  element: Sighting,
  all: string[],
  own: string[],
  nearness: Nearness,
  wantsControl: boolean,
): number {
  const names = namesOf(element, true);
  const words = all.flatMap(wordsOfName);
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
    0.4 * covered +
    0.3 * closest +
    0.3 * (covered > 0 || element.kind !== 'content' ? nearness(own.join(' '), names) : 0);
  return wantsControl && element.kind !== 'control' && element.kind !== 'toggle' ? 0.7 * score : score;
}

function contradicts({ name, text }: Sighting, asked: string): boolean {
  const words = wordsOfName(asked).join(' ');
  const title = name || text;
  return (
    (numbersOf(words) !== '' && numbersOf(words) !== numbersOf(title)) || conflictBetween(words, title) !== undefined
  );
}

/** The text of `describe()` is intent, and a number in it binds. */
function numbersDiffer({ name, text }: Sighting, units: Unit[]): boolean {
  const meant = numbersOf(units.map(sourceOf).find((source) => source.startsWith('internal:describe=')) ?? '');
  const shown = numbersOf(name || text);
  return meant !== '' && shown !== '' && meant !== shown;
}
