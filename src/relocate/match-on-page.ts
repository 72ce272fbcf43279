import type { PageFacts } from '../dom/facts.js';
import type { Driver } from '../engine/driver.js';
import type { Step } from '../engine/step.js';
import { type ElementRecord, type Sighting, unpack } from '../match/element-record.js';
import { matchElement } from '../match/match-element.js';
import { matchList } from '../match/match-list.js';
import { matchUnrecorded } from '../match/match-unrecorded.js';
import type { Policy, Question } from '../match/question.js';
import type { Verdict } from '../match/verdict.js';
import { LIMITS } from '../portable/limits.js';
import { fromUnits, splitAtFrame, subjectOf, toUnits, type Unit } from '../selector/units.js';

/** What is needed to ask about a selector: a live step has it, and so has a saved case. */
export interface Asker extends Pick<Question, 'earlier'> {
  driver: Driver;
  test: { policy: Policy };
  step: Pick<Step, 'purpose' | 'list'>;
}

export interface PageMatch {
  frame: string;
  question: Question;
  verdict: Verdict;
}

export class PageTooLarge extends Error {
  constructor(elements: number) {
    super(`the page has ${elements} elements, and the limit is ${LIMITS.elements}`);
  }
}

/** Reads the selector's frame, and asks the matcher. Gives `undefined` if the page cannot be read just now. */
export async function matchOnPage(
  asker: Asker,
  selector: string,
  record: ElementRecord | undefined,
): Promise<PageMatch | undefined> {
  const { frame, inner } = splitAtFrame(selector);
  const units = toUnits(inner);
  const survey = await readFrame(asker, frame);
  if (!survey) return undefined;
  const scope = await workingScope(asker.driver, frame, units, survey.candidates);
  const question = {
    ...survey,
    ...asker.test.policy,
    units,
    purpose: asker.step.purpose,
    earlier: asker.earlier,
    ...(scope && { scope }),
  };
  return { frame, question, verdict: await decide(question, record, asker.step.list) };
}

async function readFrame(
  { driver, test }: Asker,
  frame: string,
): Promise<{ candidates: Sighting[]; page: PageFacts } | undefined> {
  const survey = await driver.probeFrame(frame, 'survey');
  if (survey && 'tooMany' in survey) throw new PageTooLarge(survey.tooMany);
  return survey && { candidates: unpack(survey, test.policy.testIdAttributes, 64), page: survey.page };
}

async function decide(question: Question, record: ElementRecord | undefined, list: boolean): Promise<Verdict> {
  if (record) return list ? matchList(record, question) : matchElement(record, question);
  if (list) return { matched: false, key: 'nothing-alike', open: [] };
  const { fuzzyNearness } = await import('../match/fuzzy-nearness.js');
  return matchUnrecorded(question, fuzzyNearness);
}

/** Rule 5: the longest start of the selector that names something and still finds it. */
async function workingScope(
  driver: Driver,
  frame: string,
  units: Unit[],
  candidates: Sighting[],
): Promise<Question['scope']> {
  const namesSomething = ({ query, tokens, syntax, lead }: Unit, index: number): boolean =>
    query !== undefined ||
    tokens.some(({ type }) => ['id', 'class', 'attribute', 'text'].includes(type)) ||
    (syntax === 'css' && (units[index + 1]?.lead ?? lead).startsWith(' >> '));
  // After a step sideways or up, the element is no longer inside what came before.
  const leaves = units.findIndex(
    ({ lead, tokens }) =>
      /[+~]/.test(lead) || /^\.\.|(sibling|parent|ancestor|following|preceding)[\w-]*::/.test(tokens[0]?.source ?? ''),
  );
  for (let count = subjectOf(units); count > Math.max(0, leaves); count--) {
    const start = units.slice(0, count);
    if (!start.some(namesSomething) || (units[count]?.syntax === 'filter' && !units[count]?.query)) continue;
    const refs = new Set(await driver.refsOfScope(frame + fromUnits(start)));
    const isShown = candidates.some(
      ({ ref, visible, lineage }) => visible && (refs.has(ref) || lineage.some((step) => refs.has(step.ref))),
    );
    if (isShown) return { units: count, refs };
  }
  return undefined;
}
