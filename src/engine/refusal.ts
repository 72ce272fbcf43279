import { type Activity, activityOf, errorsOf } from '../driver/activity.js';
import type { PageErrors, RequestNote } from '../driver/capabilities.js';
import { describeMatch, describePage, missingFromPage } from '../driver/questions.js';
import { compareEffects, whatCameInstead } from '../effects/describe-effect.js';
import { hasTurnedBad, isFault, leftByFault } from '../effects/is-fault.js';
import type { Diagnosis, FailureClass, RemedyNote, RootCause } from '../events/finding.js';
import { withLineage } from '../match/element-record.js';
import { nameElement, nameLayer } from '../match/name-element.js';
import { asSentence, type Reason } from '../reasons/reason.js';
import { cssCall, textsOf } from '../selector/locator.js';
import { savedCaseOf, screenshotOf } from './attachments.js';
import { type Found, frameOf, type Situation } from './detector.js';
import { whatHappenedInstead } from './explain-ending.js';
import { changeOfStep, explainRefusal } from './explain-refusal.js';
import { isNewFault } from './green-record.js';
import { type PageProblem, pageProblem } from './page-problem.js';
import { causeOf } from './take-back.js';

const REQUESTS_SHOWN = 3; // The latest failures are nearest to the step, and a diagnosis must stay short.
const ERRORS_SHOWN = 2; // So are the latest errors.
const SHORTEST_TOKEN = 3; // A shorter one is somewhere on every page.

/** The diagnosis of a step that stays failed: the first problem that still stands, its cause, and why no remedy. */
export async function refusal(situation: Situation, standing: Found[], trail: RemedyNote[]): Promise<Diagnosis> {
  const { step, test, driver, selector, failure, look, record } = situation;
  const detected = standing.find(({ isAside }) => !isAside) ?? (selector ? undefined : standing[0]);
  const departure = await test.baseline.firstDeparture();
  const runs = test.baseline.runs();
  // A page may fail only because one of its writes was stopped.
  const stopped = test.trial?.tries.stopped.at(-1);
  const { problem, signs } = stopped ? { signs: [] } : await examine(situation, detected?.class);
  const found: Omit<Found, 'problem'> = detected ?? { class: 'unknown', remedies: [] };
  test.breaker.note(problem?.appIsDown || found.appIsDown ? 'down' : 'up');
  const hiding = standing.find((other) => other.withheld?.why.key === 'needs-a-step');
  const summary = found.sharedCause ?? changeOfStep({ detected, hiding, signs });
  const own = { key: [found.class, found.sharedCause ? '' : step.selector, summary].join(' '), summary };
  const first = problem
    ? { key: problem.cause, summary: asSentence(problem.reason) }
    : departure && causeOf(departure, runs);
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
    !stopped &&
    (isFault(problem?.reason.key) ||
      (suggestion?.kind === 'expected-text' && hasTurnedBad(suggestion.from, suggestion.to)) ||
      standing.some((next) => isFault(next.withheld?.why.key)) ||
      (departure !== undefined && leftByFault(departure, runs)));
  const effects = departure && compareEffects(runs, departure.index);
  const instead = departure?.answer === 'worse' ? whatCameInstead(runs, departure.index) : undefined;
  const notes = [
    selector !== step.selector && `The locator was first healed to ${driver.dialect.toCode(selector)}.`,
    departure?.mayPass && (await showsMenu(situation)) && asSentence({ key: 'menu-open' }),
    stopped && departure?.reason.key !== 'write-stopped' && asSentence({ key: 'try-stopped', line: stopped }),
  ];
  const { message } = failure;
  return {
    class: named ?? found.class,
    outcome: 'refused',
    by: named ? 'model' : 'rules',
    ...explainRefusal({ detected, hiding, message, problem, departure, instead, signs, notes, showsFault }),
    effects,
    reasonKey: (withheld?.why ?? problem?.reason ?? departure?.reason)?.key ?? 'no-known-cause',
    isFault: showsFault,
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

/** What is wrong with the page, and what else can be seen. */
async function examine(
  situation: Situation,
  detected: FailureClass | undefined,
): Promise<{ problem?: PageProblem; signs: Reason[] }> {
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
  const isLost = record && look.count === 0 && detected !== 'locator-drift';
  const signs: (Reason | false | '' | undefined)[] = [
    ...failed.slice(-REQUESTS_SHOWN).map(({ line, failure }): Reason => ({ key: 'request-failed', line, failure })),
    ...errors.uncaught.slice(-ERRORS_SHOWN).map((text): Reason => ({ key: 'page-threw', text })),
    ...errors.console.slice(-ERRORS_SHOWN).map((text): Reason => ({ key: 'console-error', text })),
    step.action === 'to.have.url' && (await whatHappenedInstead(test, 'address')),
    from && !test.trial?.tries.hasExplored && { key: 'redirected', from, to },
    element && !element.visible && { key: 'element-hidden', text: nameElement(element) },
    element && !element.enabled && { key: 'element-disabled', text: nameElement(element) },
    element?.visible && step.mode === 'absence' && { key: 'still-there', text: nameElement(element) },
    element && cover && { key: 'covered', text: nameLayer(cover), name: nameElement(element) },
    isLost && { key: 'found-before', text: nameElement(record.targets[0]) },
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
