import type { FailureClass } from '../events/failure-class.js';
import type { RootCause } from '../events/finding.js';
import { describeElement, describeMarkup, quoted } from '../match/describe-element.js';
import { unpack } from '../match/element-record.js';
import { textsOf, toUnits } from '../selector/units.js';
import { type PageProblem, pageProblem } from './page-problem.js';
import { frameOf, type Situation } from './situation.js';

/** Why a step stays failed, from what can be seen. A fault of the page outranks what a detector said of the step. */
export async function rootCause(
  situation: Situation,
  failure: { class: FailureClass; problem: string },
): Promise<{ cause: RootCause; problem: PageProblem | undefined }> {
  const { driver, record, selector, look, step } = situation;
  const seen = selector ? await driver.probe(selector, 'describe') : undefined;
  const page = seen?.elements.length ? seen.page : (await driver.probeFrame(frameOf(situation), 'describe'))?.page;
  const problem = step.mode === 'navigate' ? undefined : await pageProblem(driver, record, page);
  const { failed, redirectedFrom, page: address } = driver.activity();
  const errors = await driver.errors();
  const [element] = seen ? unpack(seen, situation.test.policy.testIdAttributes) : [];
  const cover = element?.visible ? await driver.probe(selector, 'coverOf') : undefined;
  const lost = page && record?.page.headings.filter((heading) => !page.headings.includes(heading));
  const gained = record && page?.headings.filter((heading) => !record.page.headings.includes(heading));
  const evidence = [
    ...failed.slice(-3).map(({ line, failure: how }) => `The request ${line} failed with ${how}.`),
    ...errors.uncaught.slice(-2).map((message) => `The page threw ${quoted(message, 200)}.`),
    ...errors.console.slice(-2).map((message) => `The console says ${quoted(message, 200)}.`),
    redirectedFrom && `The page was redirected from ${redirectedFrom} to ${address}.`,
    element && !element.visible && `${describeElement(element)} is hidden.`,
    element && !element.enabled && `${describeElement(element)} is disabled.`,
    cover && `${describeMarkup(cover.markup)} covers the element.`,
    record &&
      look.count === 0 &&
      failure.class !== 'locator-drift' &&
      `On the green run the locator found ${describeElement(record.targets[0])}.`,
    lost?.[0] && `The heading ${quoted(lost[0])} has gone since the green run.`,
    gained?.[0] && `The heading ${quoted(gained[0])} is new since the green run.`,
  ].filter((line) => typeof line === 'string' && line !== '') as string[];
  const isAboutLocator = failure.class === 'locator-drift' || failure.class === 'unknown';
  return {
    problem,
    cause: {
      key:
        problem?.key ??
        `${failure.class} ${isAboutLocator && selector ? step.selector : failure.problem.replace(/\d+ ms/g, '')}`,
      summary: problem ? `${problem.says.charAt(0).toUpperCase()}${problem.says.slice(1)}.` : failure.problem,
      evidence,
      staleTokens: look.count === 0 && selector ? await staleTokens(situation) : [],
      ...(record?.commit && { lastGreenCommit: record.commit }),
    },
  };
}

/** The ids, classes and texts in the selector that no element of the page has. */
async function staleTokens(situation: Situation): Promise<string[]> {
  const asked = toUnits(situation.step.selector).flatMap((unit) => [
    ...textsOf(unit).flatMap(({ value, match }) => (match === 'pattern' ? [] : [value])),
    ...(unit.query?.by === 'testid' ? [unit.query.text.value] : []),
    ...unit.tokens.flatMap((token) => (token.type !== 'tag' && 'value' in token ? [token.value] : [])),
  ]);
  const tokens = [...new Set(asked)].filter((token) => token.length >= 3);
  return (await situation.driver.probeFrame(frameOf(situation), 'missingFromPage', tokens)) ?? [];
}
