import type { Driver, FramePath } from '../driver/driver.js';
import { readPage, refsOf, refsOfScope } from '../driver/questions.js';
import type { Step } from '../engine/step.js';
import { Alignment } from '../match/align/alignment.js';
import { type Candidate, healAmong } from '../match/candidate.js';
import { decide } from '../match/decide.js';
import { type ElementRecord, type SeenElement, withLineage } from '../match/element-record.js';
import type { MatchSettings, Question } from '../match/question.js';
import { type Reason, say } from '../reasons/reason.js';
import { isPositional, splitAtFrame, subjectOf, type Unit } from '../selector/locator.js';

const SCOPE_LEVELS = 64; // More ancestors than a record keeps, since a scope may be far up.

/** What is needed to ask about a selector: a live step has it, and so has a saved case. */
export interface Asker extends Pick<Question, 'earlier' | 'found' | 'rewordings' | 'ledTo'> {
  driver: Driver;
  test: { matchSettings: MatchSettings };
  step: Pick<Step, 'purpose' | 'list'>;
}

export interface PageMatch {
  frame: FramePath;
  question: Question;
  /** What `decide` makes of the page, best first. */
  candidates: Candidate[];
  /** The one that the step is to take: the heal among them, or the choice of a known heal, a model or an agent. */
  chosen: Candidate | undefined;
}

export class PageTooLarge extends Error {
  constructor(readonly reason: Reason) {
    super(say(reason));
  }
}

/** Reads the selector's frame, and decides what the selector means there. Gives `undefined` if the page cannot be read just now. */
export async function matchOnPage(
  asker: Asker,
  selector: string,
  record?: ElementRecord,
): Promise<PageMatch | undefined> {
  const { driver, step, earlier, found, rewordings, ledTo } = asker;
  const { matchSettings } = asker.test;
  const { frame, inner: units } = splitAtFrame(driver.dialect.parse(selector));
  const survey = await readPage(driver, frame);
  if (!survey) return undefined;
  if ('tooMany' in survey) throw new PageTooLarge({ key: 'too-large', elements: survey.tooMany });
  const question: Question = {
    ...matchSettings,
    candidates: withLineage(survey, matchSettings.testIdAttributes, SCOPE_LEVELS),
    page: survey.page,
    units,
    purpose: step.purpose,
    isList: step.list === true,
    earlier,
    found,
    rewordings,
    ledTo,
  };
  question.alignment = record && Alignment.of(record, survey);
  question.scope = await workingScope(driver, frame, question);
  const candidates = decide(record, question);
  return { frame, question, candidates, chosen: healAmong(candidates) };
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
    // A position among the cells of a row only leads to a column, and a new column makes it stale.
    const last = start.at(-1) as Unit;
    const isCell = (element: SeenElement): boolean => refs.has(element.ref) && element.lineage[0]?.role === 'row';
    if (isShown && !(isPositional(last) && candidates.some(isCell))) return { units: count, refs };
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
