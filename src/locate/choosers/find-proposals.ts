import { opensListbox } from '../../detectors/listbox.js';
import { describeMatch } from '../../driver/questions.js';
import type { Situation } from '../../engine/detector.js';
import { pageProblem } from '../../engine/page-problem.js';
import type { GreenRecord } from '../../engine/records.js';
import type { Alternative } from '../../events/finding.js';
import { withLineage } from '../../match/element-record.js';
import { guessesFor } from '../../match/guess/guesses-for.js';
import type { Purpose } from '../../match/question.js';
import { CONFIDENCE } from '../../match/thresholds.js';
import type { Proposal } from '../../match/verdict.js';
import { dependenciesOf } from '../../selector/dependencies.js';
import type { PageMatch } from '../match-on-page.js';
import { matchOnPage } from '../match-on-page.js';
import { asTouched } from '../relocate.js';
import { alternativesFor } from '../write/write-selectors.js';

/** A proposal, and how to write it. */
export interface Writable {
  proposal: Proposal;
  write(): Promise<Alternative[]>;
}

/** What a stale locator may mean, best first. */
export const findProposals = async (situation: Situation): Promise<Writable[]> =>
  (await throughDependency(situation)) ?? onPage(situation);

async function onPage(situation: Situation): Promise<Writable[]> {
  const { driver, test, key, step, record, selector } = situation;
  const ask = async (purpose: Purpose): Promise<Writable[]> => {
    const asker = { driver, test, step: { ...step, purpose }, earlier: test.records.seenBefore(key) };
    const match = await matchOnPage(asker, selector, record).catch(() => undefined);
    if (!match || (await pageProblem(driver, record, match.question.page))?.fatal) return [];
    return proposalsIn(match, situation, record, step.list).map((proposal) => ({
      proposal,
      write: async () =>
        alternativesFor(situation, match, await asTouched(situation, match, proposal.elements), record),
    }));
  };
  const found = await ask(step.purpose);
  if (found.length > 0 || step.option === undefined) return found;
  return (await ask({ ...step.purpose, need: 'click' })).filter(({ proposal }) =>
    proposal.elements.every(opensListbox),
  );
}

function proposalsIn(
  { verdict, question }: PageMatch,
  { test }: Situation,
  record: GreenRecord | undefined,
  isList: boolean,
): Proposal[] {
  if (verdict.matched) return [{ ...verdict, why: { doubt: 'evidence', key: 'may-be-chance' } }];
  return guessesFor(verdict, question, { record, isList, successors: test.trial?.successors ?? [] });
}

/** A stale frame or `has` filter is guessed at by itself. Gives `undefined` if the locator has none. */
async function throughDependency(situation: Situation): Promise<Writable[] | undefined> {
  const { driver, test, key, selector } = situation;
  const { parse, print } = driver.dialect;
  for (const { locator, inner, byText, splice } of dependenciesOf(parse(selector))) {
    if (await driver.count(print(locator))) continue;
    const record = test.records.find(test.records.partKey(key, print(locator)));
    const wholes = byText && !record ? [print(byText)] : [];
    const purpose = {
      need: inner ? 'any' : 'frame',
      visible: false,
      readsText: false,
      asserts: Boolean(inner),
    } as const;
    const match = await matchOnPage({ driver, test, step: { purpose, list: false } }, print(locator), record).catch(
      () => undefined,
    );
    if (!match || (await pageProblem(driver, situation.record, match.question.page))?.fatal) return [];
    for (const { elements } of proposalsIn(match, situation, record, false).slice(0, 1)) {
      const alternatives = await alternativesFor(situation, match, elements, record);
      const spliced = alternatives.map((next) => splice(parse(next.selector)));
      wholes.push(...spliced.flatMap((whole) => (whole ? print(whole) : [])));
    }
    return finding(situation, wholes);
  }
  return undefined;
}

/** What the first of some whole selectors finds, as a guess that the others may also write. */
async function finding({ driver, step, test }: Situation, selectors: string[]): Promise<Writable[]> {
  const counts = await Promise.all(selectors.map((selector) => driver.count(selector)));
  const usable = selectors.filter((_, at) => counts[at] === 1 || (step.list && counts[at]));
  const seen = usable[0] ? await describeMatch(driver, usable[0]) : undefined;
  const elements = seen ? withLineage(seen, test.matchSettings.testIdAttributes) : [];
  const why = { doubt: 'scope', key: 'guessed-filter' } as const;
  const proposal = { elements, evidence: [], confidence: CONFIDENCE.proposal, why };
  return elements.length > 0 ? [{ proposal, write: async () => usable.map((selector) => ({ selector })) }] : [];
}
