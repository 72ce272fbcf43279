import { isDeepStrictEqual } from 'node:util';
import { type Activity, activityOf, errorsOf } from '../driver/activity.js';
import type { PageErrors, RequestNote } from '../driver/capabilities.js';
import { describeMatch, describePage, missingFromPage } from '../driver/questions.js';
import { hasTurnedBad, isFault, leftByFault } from '../effects/is-fault.js';
import type { Diagnosis, RemedyNote, RootCause } from '../events/finding.js';
import { describeElement, describeMarkup, withLineage } from '../match/element-record.js';
import { asSentence, type Reason, type ReasonKey, say, sayWithheld } from '../reasons/reason.js';
import { cssCall, textsOf } from '../selector/locator.js';
import { savedCaseOf, screenshotOf } from './attachments.js';
import { type Found, frameOf, type Situation } from './detector.js';
import { whatHappenedInstead } from './explain-ending.js';
import { isNewFault } from './green-record.js';
import { type PageProblem, pageProblem } from './page-problem.js';
import { causeOf } from './take-back.js';

const REQUESTS_SHOWN = 3; // The latest failures are nearest to the step, and a diagnosis must stay short.
const ERRORS_SHOWN = 2; // So are the latest errors.
const SHORTEST_TOKEN = 3; // A shorter one is somewhere on every page.

/** The diagnosis of a step that stays failed: the first problem that still stands, its cause, and why no remedy. */
export async function refusal(situation: Situation, standing: Found[], trail: RemedyNote[]): Promise<Diagnosis> {
  const { step, test, driver, selector, failure, look, record } = situation;
  const unknown = `${asSentence({ key: 'no-known-cause' })} ${failure.message}`.trim();
  const detected = standing.find(({ isAside }) => !isAside) ?? (selector ? undefined : standing[0]);
  const found: Found = detected ?? { class: 'unknown', problem: unknown, remedies: [] };
  const departure = await test.baseline.firstDeparture();
  // A page may fail only because one of its writes was stopped.
  const stopped = test.trial?.tries.stopped.at(-1);
  const { problem, signs } = stopped ? { signs: [] } : await examine(situation, found);
  test.breaker.note(problem?.appIsDown || found.appIsDown ? 'down' : 'up');
  const isAboutLocator = selector && (found.class === 'locator-drift' || found.class === 'unknown');
  const own = {
    key: `${found.class} ${isAboutLocator ? step.selector : found.problem.replace(/\d+ ms/g, '')}`,
    summary: found.problem,
  };
  // A fault of the page, or an earlier action that has left its baseline, outranks what a detector said of the step.
  const first = problem ? { key: problem.cause, summary: asSentence(problem.reason) } : departure && causeOf(departure);
  const cause: RootCause = {
    ...(first ?? own),
    evidence: signs.map(asSentence),
    staleTokens: look.count === 0 && selector ? await missingTokens(situation) : [],
    ...(record?.commit && { lastGreenCommit: record.commit }),
  };

  const advisor = await situation.advisor();
  const asked = test.typed.hideInSelector(
    `${selector ? `${driver.dialect.toCode(step.selector)}: ` : ''}${step.action}`,
  );
  const hidden = test.typed.hideIn(cause);
  const named = found.class === 'unknown' && !first ? await advisor?.triage(asked, hidden) : undefined;
  const modelNote = await advisor?.explain(asked, hidden);

  const { withheld, confidence = 0, replacement, proposal, comparison } = found;
  const { suggestion, appEdit, changesExpectation } = standing.find((next) => next.suggestion) ?? found;
  const details = { replacement, proposal, suggestion, comparison, appEdit, changesExpectation };
  const showsFault =
    isFault(problem?.reason.key) ||
    (suggestion?.kind === 'expected-text' && hasTurnedBad(suggestion.from, suggestion.to)) ||
    standing.some((next) => isFault(next.withheld?.why.key)) ||
    (departure !== undefined && leftByFault(departure, test.baseline.runs()));
  const adds = (sign: Reason): boolean =>
    !isDeepStrictEqual(sign, problem?.reason) &&
    !(departure && isToldBy(departure.reason, sign)) &&
    !(sign.key === 'covered' && found.class === 'overlay') &&
    (found.class === 'unknown' || !SINCE_GREEN_RUN.includes(sign.key));
  const tuckedAway = standing.slice(1).find((other) => other.withheld?.why.key === 'needs-a-step');
  const reason = [
    departure && asSentence(departure.reason),
    selector !== step.selector && `The locator was first healed to ${driver.dialect.toCode(selector)}.`,
    !detected && departure ? failure.message : found.problem,
    withheld && `Not healed, because ${sayWithheld(withheld)}.`,
    departure?.mayPass && (await showsMenu(situation)) && asSentence({ key: 'menu-open' }),
    tuckedAway && `${tuckedAway.problem} "playwright-heal repair" tries that.`,
    problem && !isDeepStrictEqual(problem.reason, withheld?.why) && `Likely cause: ${say(problem.reason)}.`,
    ...signs.filter(adds).map(asSentence),
    stopped && departure?.reason.key !== 'write-stopped' && asSentence({ key: 'try-stopped', line: stopped }),
  ];
  return {
    class: named ?? found.class,
    outcome: 'refused',
    by: named ? 'model' : 'rules',
    reason: reason.filter(Boolean).join(' '),
    reasonKey: (withheld?.why ?? problem?.reason ?? departure?.reason)?.key ?? 'no-known-cause',
    isFault: showsFault && !stopped,
    ...details,
    confidence,
    trail,
    savedCase: found.class === 'locator-drift' && !problem ? await savedCaseOf(situation, selector) : undefined,
    cause: { ...cause, ...(modelNote && { modelNote }) },
    picture: await screenshotOf(situation, found.shows ?? look.ref),
  };
}

const showsMenu = async ({ driver }: Situation): Promise<boolean> =>
  (await driver.look(driver.dialect.print([cssCall('[role=menu]')])))?.visible === true;

const isToldBy = (departure: Reason, sign: Reason): boolean =>
  (departure.key === 'new-error' && sign.key === 'page-threw' && departure.text === sign.text) ||
  (departure.key === 'new-failure' && sign.key === 'request-failed' && departure.line === sign.line);

/** Signs that only help where no detector has an explanation. */
const SINCE_GREEN_RUN: ReasonKey[] = ['found-before', 'heading-lost', 'heading-new'];

/** What is wrong with the page, and what else can be seen. */
async function examine(situation: Situation, found: Found): Promise<{ problem?: PageProblem; signs: Reason[] }> {
  const { driver, record, selector, look, step, test } = situation;
  const seen = selector ? await describeMatch(driver, selector) : undefined;
  const page = seen?.elements.length ? seen.page : await describePage(driver, frameOf(situation));
  const problem =
    step.mode === 'navigate' ? undefined : await pageProblem(driver, record, page, false, frameOf(situation));
  const { redirectedFrom: from, page: to } = activityOf(driver);
  const { failed, ...errors } = await newFaults(situation);
  if (errors.uncaught.length + errors.console.length > 0)
    test.typed.noticeStored((await driver.storage?.values()) ?? []);
  const [element] = seen ? withLineage(seen, test.matchSettings.testIdAttributes) : [];
  const cover = element?.visible ? await driver.layers?.over(selector) : undefined;
  const lost = page && record?.page.headings.find((heading) => !page.headings.includes(heading));
  const gained = record && page?.headings.find((heading) => !record.page.headings.includes(heading));
  const isLost = record && look.count === 0 && found.class !== 'locator-drift';
  const signs: (Reason | false | '' | undefined)[] = [
    ...failed.slice(-REQUESTS_SHOWN).map(({ line, failure }): Reason => ({ key: 'request-failed', line, failure })),
    ...errors.uncaught.slice(-ERRORS_SHOWN).map((text): Reason => ({ key: 'page-threw', text })),
    ...errors.console.slice(-ERRORS_SHOWN).map((text): Reason => ({ key: 'console-error', text })),
    step.action === 'to.have.url' && (await whatHappenedInstead(test, 'address')),
    from && { key: 'redirected', from, to },
    element && !element.visible && { key: 'element-hidden', text: describeElement(element) },
    element && !element.enabled && { key: 'element-disabled', text: describeElement(element) },
    cover && { key: 'covered', text: describeMarkup(cover.markup) },
    isLost && { key: 'found-before', text: describeElement(record.targets[0]) },
    lost && { key: 'heading-lost', text: lost },
    gained && { key: 'heading-new', text: gained },
  ];
  return { problem, signs: signs.filter((sign) => typeof sign === 'object') };
}

async function newFaults({ driver, test, record }: Situation): Promise<PageErrors & Pick<Activity, 'failed'>> {
  // A step with no element has no record.
  const isNew = (fault: RequestNote | string): boolean => isNewFault(record, fault) && !test.baseline.isUsual(fault);
  const { uncaught, console: logged } = await errorsOf(driver);
  return {
    failed: activityOf(driver).failed.filter(isNew),
    uncaught: uncaught.filter(isNew),
    console: logged.filter(isNew),
  };
}

/** The ids, classes and texts in the selector that no element of the page has. */
export async function missingTokens(situation: Situation): Promise<string[]> {
  const { driver, step } = situation;
  const asked = driver.dialect
    .parse(step.selector)
    .flatMap((unit) => [
      ...textsOf(unit).flatMap(({ value, match }) => (match === 'pattern' ? [] : [value])),
      ...(unit.query?.by === 'testid' ? [unit.query.text.value] : []),
      ...unit.tokens.flatMap((token) => (token.type !== 'tag' && 'value' in token ? [token.value] : [])),
    ]);
  const tokens = [...new Set(asked)].filter((token) => token.length >= SHORTEST_TOKEN);
  return missingFromPage(driver, frameOf(situation), tokens);
}
