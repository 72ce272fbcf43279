import type { Page } from '@playwright/test';
import type { Driver } from '../../driver/driver.js';
import { refsOf } from '../../driver/questions.js';
import { assertionPurpose } from '../../engine/assertion-purpose.js';
import type { Step } from '../../engine/step.js';
import { PlaywrightDriver } from '../../fixtures/driver/playwright-driver.js';
import { methodPurpose } from '../../fixtures/intercept/method-call.js';
import { METHODS } from '../../fixtures/intercept/methods.js';
import type { PageMatch } from '../../locate/match-on-page.js';
import { matchOnPage } from '../../locate/match-on-page.js';
import { writeSelectors } from '../../locate/write/write-selectors.js';
import { describeElement, type ElementRecord, type SeenElement, toRecord } from '../../match/element-record.js';
import type { MatchSettings } from '../../match/question.js';
import { ExplainedError } from '../../portable/errors.js';
import { say } from '../../reasons/reason.js';
import type { Skeleton } from '../../snapshot/facts.js';
import type { Case, SavedPages } from './read-corpus.js';

export interface Answer {
  id: string;
  /** A selector for the top candidate, even when the heal is refused. */
  best: string | null;
  healed: boolean;
  /** The heal is refused, but `best` would be put to a person as a proposal. */
  proposed: boolean;
  /** From 0 to 1. Only for a heal or a proposal. */
  confidence?: number;
  /** The evidence of a heal, or the reason for a refusal. */
  reason: string;
  /** Only for a case that has `expected`. */
  result?: 'right' | 'wrong' | 'refused';
  /** Whether the top candidate is the expected element, healed or not. Only for a case that has `expected`. */
  bestIsRight?: boolean;
}

const matchSettings: MatchSettings = { testIdAttributes: ['data-testid'], healsRewording: false };

/** Asks the matcher each case of one pair of pages, with the thresholds of a live run. */
export async function* replay(page: Page, saved: SavedPages): AsyncGenerator<Answer> {
  for await (const asked of askEach(page, saved)) yield await answer(asked);
}

interface Asked {
  driver: Driver;
  testCase: Case;
  record: ElementRecord | undefined;
  match: PageMatch;
}

/** Gives the candidates for each case, while the page is as that case has it. */
export async function* askEach(page: Page, saved: SavedPages): AsyncGenerator<Asked> {
  const rethrow = (error: unknown): never => {
    throw error;
  };
  const driver = new PlaywrightDriver(page.mainFrame(), (calls) => calls(), rethrow);
  const records = await recordAll(page, driver, saved);
  await show(page, saved.newHtml());
  for (const testCase of saved.cases) {
    const putBack = testCase.without ? await takeOut(page, testCase) : undefined;
    const record = records.get(testCase);
    const match = await matchOnPage(
      { driver, test: { matchSettings }, step: stepOf(testCase) },
      testCase.selector,
      record,
    );
    if (!match) throw new ExplainedError(`case ${testCase.id}: its page could not be read.`);
    yield { driver, testCase, record, match };
    await putBack?.();
  }
}

const show = (page: Page, html: string): Promise<void> => page.setContent(html, { waitUntil: 'domcontentloaded' });

async function recordAll(page: Page, driver: Driver, saved: SavedPages): Promise<Map<Case, ElementRecord>> {
  const records = new Map<Case, ElementRecord>();
  const html = saved.oldHtml();
  if (html !== undefined) await show(page, html);
  for (const testCase of saved.cases) {
    const request = { unless: '', list: stepOf(testCase).list };
    const look = testCase.record || html === undefined ? undefined : await driver.look(testCase.selector, request);
    const capture = testCase.record ?? look?.capture;
    const skeleton = (): Skeleton | undefined => look?.skeleton?.nodes;
    if (capture) records.set(testCase, toRecord(capture, matchSettings.testIdAttributes, skeleton));
    else if (html !== undefined)
      throw new ExplainedError(`case ${testCase.id}: ${testCase.selector} finds nothing in ${saved.name}/old.html.`);
  }
  return records;
}

async function takeOut(page: Page, { id, without = '' }: Case): Promise<() => Promise<void>> {
  const elements = await page
    .locator(without)
    .elementHandles()
    .catch(() => []);
  if (elements.length === 0) throw new ExplainedError(`case ${id}: "without" (${without}) finds nothing in new.html.`);
  const swaps = await page.evaluateHandle(
    (nodes) =>
      nodes.map((node) => {
        const mark = document.createComment('');
        (node as Element).replaceWith(mark);
        return { mark, node };
      }),
    elements,
  );
  return () =>
    swaps.evaluate((all) => {
      for (const { mark, node } of all) mark.replaceWith(node);
    });
}

function stepOf({ id, action }: Case): Pick<Step, 'purpose' | 'list'> {
  if (action?.startsWith('to.')) return assertionPurpose(action, false);
  const method =
    action === undefined ? { mode: 'read' as const, options: 0 } : Object.hasOwn(METHODS, action) && METHODS[action];
  if (!method)
    throw new ExplainedError(
      `case ${id}: the action "${action}" is no locator method, nor an assertion such as to.have.text.`,
    );
  return { purpose: methodPurpose(action ?? '', method, {}), list: method.list === true };
}

async function answer({ driver, testCase, record, match }: Asked): Promise<Answer> {
  const { id, expected } = testCase;
  const [first] = match.candidates;
  const elements: SeenElement[] = first?.elements ?? [];
  const request = { ...match, elements, recorded: record?.targets[0], isWritable: () => true, most: 1 };
  const [best] = elements.length > 0 ? await writeSelectors(driver, request) : [];
  const healed = first?.answer === 'heal' && best !== undefined;
  const proposed = first?.answer === 'propose' && best !== undefined;
  const said = !first
    ? 'nothing is like it'
    : first.answer === 'heal'
      ? first.evidence.map(say).join(', ')
      : say(first.why);
  const reason = `${elements[0] ? `${describeElement(elements[0])}: ` : ''}${said}`;
  const confidence = healed || proposed ? first.confidence : undefined;
  const unscored = { id, best: best?.selector ?? null, healed, proposed, confidence, reason };
  if (expected === undefined) return unscored;
  const wanted = expected === null ? undefined : await refsOf(driver, expected);
  const isRight =
    wanted?.join() === elements.map(({ ref }) => ref).join() ||
    (elements.length === 1 && wanted?.includes(elements[0]?.ref ?? -1) && !stepOf(testCase).list);
  const result = healed ? (isRight ? 'right' : 'wrong') : expected === null ? 'right' : 'refused';
  return { ...unscored, result, bestIsRight: best !== undefined && isRight === true };
}
