import type { Hint } from '../engine/known-heals.js';
import type { Situation } from '../engine/situation.js';
import { titleOf } from '../match/element-record.js';
import { objectionTo } from '../match/objection-to.js';
import { isOpenToModel } from '../match/proposal.js';
import { sameText } from '../match/words.js';
import { findsExactly } from './finds-exactly.js';
import type { PageMatch } from './match-on-page.js';

const CHECKS_PRESENCE = /^(waitFor|to\.be\.(visible|hidden|attached|detached|in\.viewport)|to\.have\.count)/;

/**
 * Rule 10: checks a known heal against the page. It holds if the matcher finds the same elements; or if the matcher
 * lacks evidence, nothing speaks against the element, and it is still called what it was called.
 */
export async function checkHint(
  { driver, record, step }: Situation,
  match: PageMatch,
  hint: Hint,
): Promise<PageMatch | undefined> {
  const { verdict, question } = match;
  const selector = hint.alternatives[0]?.selector ?? '';
  if (verdict.matched) return (await findsExactly(driver, selector, verdict.elements)) ? match : undefined;
  const refs = (await driver.probe(selector, 'refsOf')) ?? [];
  const elements = question.candidates.filter(({ ref }) => refs.includes(ref));
  const [element] = elements;
  if (!element || (elements.length > 1 && !step.list) || verdict.key === 'tie') return undefined;
  // Other words need someone's say, and a heal that the rules made under other settings is nobody's.
  if (verdict.proposal?.doubt.key === 'wording' && !hint.inTest && !hint.byModel) return undefined;
  const isSame = hint.inTest || (!step.list && sameText(hint.title ?? '', titleOf(element)));
  const isFree = hint.inTest && (step.list || !record);
  const isDoubted = verdict.proposal !== undefined && !isOpenToModel(verdict.proposal.doubt);
  // This test has settled which element the words stand for. Only a check that they are shown takes them as its subject.
  const isSettled = hint.inTest && sameText(hint.title ?? '', titleOf(element)) && !CHECKS_PRESENCE.test(step.action);
  const asked = isSettled ? { ...question, purpose: { ...question.purpose, asserts: false } } : question;
  if (!isSame || ((!isFree || isDoubted) && objectionTo(element, record, asked))) return undefined;
  const grounds = [hint.inTest ? 'an earlier step of this test healed it' : 'an earlier run confirmed this heal'];
  return { ...match, verdict: { matched: true, elements, grounds, sure: false, confidence: hint.confidence ?? 0.8 } };
}
