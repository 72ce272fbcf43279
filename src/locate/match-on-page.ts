import type { Driver, FramePath } from '../driver/driver.js';
import { readPage, refsOf, refsOfScope } from '../driver/questions.js';
import type { Step } from '../engine/step.js';
import { Alignment } from '../match/align/alignment.js';
import { type ElementRecord, type SeenElement, withLineage } from '../match/element-record.js';
import { matchElement } from '../match/match-element.js';
import { matchList } from '../match/match-list.js';
import { matchUnrecorded } from '../match/match-unrecorded.js';
import type { MatchSettings, Question } from '../match/question.js';
import { NOTHING_ALIKE, type Verdict } from '../match/verdict.js';
import { type Reason, say } from '../reasons/reason.js';
import { splitAtFrame, subjectOf, type Unit } from '../selector/locator.js';

const SCOPE_LEVELS = 64; // More ancestors than a record keeps, since a scope may be far up.

/** What is needed to ask about a selector: a live step has it, and so has a saved case. */
export interface Asker extends Pick<Question, 'earlier'> {
  driver: Driver;
  test: { matchSettings: MatchSettings };
  step: Pick<Step, 'purpose' | 'list'>;
}

export interface PageMatch {
  frame: FramePath;
  question: Question;
  verdict: Verdict;
}

export class PageTooLarge extends Error {
  constructor(readonly reason: Reason) {
    super(say(reason));
  }
}

/** Reads the selector's frame, and asks the matcher. Gives `undefined` if the page cannot be read just now. */
export async function matchOnPage(
  asker: Asker,
  selector: string,
  record?: ElementRecord,
): Promise<PageMatch | undefined> {
  const { driver, step, earlier } = asker;
  const { matchSettings } = asker.test;
  const { frame, inner: units } = splitAtFrame(driver.dialect.parse(selector));
  const survey = await readPage(driver, frame);
  if (!survey) return undefined;
  if ('tooMany' in survey) throw new PageTooLarge({ key: 'too-large', elements: survey.tooMany });
  const candidates = withLineage(survey, matchSettings.testIdAttributes, SCOPE_LEVELS);
  const question: Question = { ...matchSettings, candidates, page: survey.page, units, purpose: step.purpose, earlier };
  question.alignment = record && Alignment.of(record, survey);
  question.scope = await workingScope(driver, frame, question);
  return { frame, question, verdict: await decide(question, record, step.list) };
}

async function decide(question: Question, record: ElementRecord | undefined, list: boolean): Promise<Verdict> {
  if (record) return list ? matchList(record, question) : matchElement(record, question);
  if (list) return NOTHING_ALIKE;
  const { fuzzyNearness } = await import('../match/fuzzy-nearness.js');
  return matchUnrecorded(question, fuzzyNearness);
}

/** Rule "stale part": the longest start of the selector that names something and still finds it. */
async function workingScope(driver: Driver, frame: FramePath, question: Question): Promise<Question['scope']> {
  const { units, candidates } = question;
  const namesSomething = ({ query, tokens, syntax }: Unit, index: number): boolean =>
    query !== undefined ||
    tokens.some(({ type }) => ['id', 'class', 'attribute', 'text'].includes(type)) ||
    (syntax === 'css' && units[index + 1]?.startsCall === true);
  // After a step sideways or up, the element is no longer inside what came before.
  const leaves = units.findIndex(({ isAside }) => isAside);
  for (let count = subjectOf(units); count > Math.max(0, leaves); count--) {
    const start = units.slice(0, count);
    if (!start.some(namesSomething) || (units[count]?.syntax === 'filter' && !units[count]?.query)) continue;
    const refs = new Set(await refsOfScope(driver, driver.dialect.print([...frame, ...start])));
    const isShown = candidates.some(
      ({ ref, visible, lineage }) => visible && (refs.has(ref) || lineage.some((step) => refs.has(step.ref))),
    );
    if (isShown) return { units: count, refs };
  }
  const [first] = units;
  if (!first?.isHeld || leaves >= 0) return undefined;
  return { units: 1, refs: new Set(await refsOfScope(driver, driver.dialect.print([first]))) };
}

/** Whether the page confirms that a selector finds these elements, and no other. */
export async function findsExactly(driver: Driver, selector: string, elements: SeenElement[]): Promise<boolean> {
  const found = new Set(await refsOf(driver, selector));
  return found.size === elements.length && elements.every(({ ref }) => found.has(ref));
}
