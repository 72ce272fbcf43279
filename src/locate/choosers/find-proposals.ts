import { describeMatch } from '../../driver/questions.js';
import type { Situation } from '../../engine/detector.js';
import { pageProblem } from '../../engine/page-problem.js';
import { missingTokens } from '../../engine/refusal.js';
import type { Alternative } from '../../events/finding.js';
import type { Candidate, Proposal } from '../../match/candidate.js';
import { decide } from '../../match/decide.js';
import { opensListbox, withLineage } from '../../match/element-record.js';
import { holdsAround } from '../../match/holds.js';
import type { Purpose, Question } from '../../match/question.js';
import { dependenciesOf } from '../../selector/dependencies.js';
import type { PageMatch } from '../match-on-page.js';
import { matchOnPage } from '../match-on-page.js';
import { askerFor, asTouched } from '../relocate.js';
import { alternativesFor } from '../write/write-selectors.js';
import { withSuccessors } from './with-successors.js';

/** Each wrong try of an action costs a run of the test. A read with no record is tried on the spot, and changes nothing. */
const MOST = { tries: 4, reads: 10, tokens: 4 };
export const HISTORY_MS = 10_000; // After which git is stopped.
const GUESSED_FILTER = 0.2; // The confidence in an element that only a guessed frame or filter leads to.

/** A proposal, and how to write it. */
export interface Writable {
  proposal: Proposal;
  write(): Promise<Alternative[]>;
}

/** What a stale locator may mean, best first. */
export const findProposals = async (situation: Situation): Promise<Writable[]> =>
  (await throughDependency(situation)) ?? onPage(situation);

async function onPage(situation: Situation): Promise<Writable[]> {
  const { driver, step, record, selector } = situation;
  const ask = async (purpose: Purpose): Promise<Writable[]> => {
    const asker = { ...(await askerFor(situation)), step: { ...step, purpose } };
    const match = await matchOnPage(asker, selector, record).catch(() => undefined);
    if (!match || (await pageProblem(driver, record, match.question.page, false, match.frame))?.fatal) return [];
    return (await proposalsIn(match, situation, record !== undefined)).map((proposal) => ({
      proposal,
      write: async () =>
        alternativesFor(situation, match, (await asTouched(situation, match, proposal)).elements, record),
    }));
  };
  const found = await ask(step.purpose);
  if (found.length > 0 || step.option === undefined) return found;
  return (await ask({ ...step.purpose, need: 'click' })).filter(({ proposal }) =>
    proposal.elements.every(opensListbox),
  );
}

/** With no record, a name that the app's history has replaced is tried under its successor first. */
async function proposalsIn(
  { candidates, question }: PageMatch,
  situation: Situation,
  hasRecord: boolean,
): Promise<Proposal[]> {
  const units = hasRecord ? undefined : withSuccessors(question, await successorsFor(situation));
  const inSource = toProposals(units ? decide(undefined, { ...question, units }) : []);
  if (inSource.length > 0)
    return inSource.slice(0, MOST.tries).map((found) => ({ ...found, evidence: [{ key: 'renamed-in-source' }] }));
  const proposals = toProposals(withHolder(candidates, question));
  return proposals
    .filter((next) => !(hasRecord && isKnownByItsText(next, question)))
    .slice(0, !hasRecord && question.purpose.readsText ? MOST.reads : MOST.tries);
}

/** Rule "identity": an unlikely element has nothing for it but the very text that the step checks. */
const isKnownByItsText = ({ confidence, evidence }: Proposal, { purpose }: Question): boolean =>
  purpose.asserts && purpose.readsText && confidence < 0.5 && evidence.every(({ key }) => key === 'like-words');

/** A locator that has come to find several may find, in place of its element, a wrapper that has taken over its role. */
function withHolder(candidates: Candidate[], { found, candidates: elements }: Question): Candidate[] {
  const [best] = candidates;
  if (best?.answer !== 'refuse' || best.why.key !== 'not-a-match' || !best.isAligned) return candidates;
  const { ref } = best.elements[0].lineage.find((step) => found?.refs.includes(step.ref)) ?? {};
  const holder = elements.find((element) => element.ref === ref);
  const why = { doubt: 'evidence', key: 'may-be-chance' } as const;
  return holder ? [{ ...best, answer: 'propose', elements: [holder], why, doubts: [why] }, ...candidates] : candidates;
}

async function successorsFor(situation: Situation): Promise<Map<string, string>> {
  const history = await situation.test.trial?.history();
  const tokens = history ? (await missingTokens(situation)).slice(0, MOST.tokens) : [];
  const found = await situation.clock.aside(HISTORY_MS, () =>
    Promise.all(tokens.map((token) => history?.successorOf(token))),
  );
  return new Map(tokens.flatMap((token, at) => (found[at] ? [[token, found[at]]] : [])));
}

/** What would be a heal under another purpose or another name is only a proposal for this step. */
const toProposals = (candidates: Candidate[]): Proposal[] =>
  candidates.flatMap((candidate): Proposal[] => {
    if (candidate.answer === 'heal')
      return [{ ...candidate, answer: 'propose', why: { doubt: 'evidence', key: 'may-be-chance' } }];
    return candidate.answer === 'propose' ? [candidate] : [];
  });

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
    for (const { elements } of (await proposalsIn(match, situation, record !== undefined)).slice(0, 1)) {
      const alternatives = await alternativesFor(situation, match, elements, record);
      const spliced = alternatives.map((next) =>
        splice(parse(next.selector), (unit) => holdsAround(unit, elements[0])),
      );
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
  const [element] = seen ? withLineage(seen, test.matchSettings.testIdAttributes) : [];
  if (!element) return [];
  const why = { doubt: 'scope', key: 'guessed-filter' } as const;
  const unknown = { evidence: [], wording: { before: '', now: '' }, hasSameName: false, isAligned: false };
  const proposal: Proposal = {
    ...unknown,
    answer: 'propose',
    elements: [element],
    confidence: GUESSED_FILTER,
    why,
    doubts: [why],
  };
  return [{ proposal, write: async () => usable.map((selector) => ({ selector })) }];
}
