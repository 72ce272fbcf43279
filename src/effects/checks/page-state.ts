import type { Check, Comparison } from '../comparison.js';
import { factsOf } from '../effect.js';
import { hasSwitched } from '../observe.js';
import { missingRead } from './requests.js';

export const switches: Check = (comparison) => {
  const [before] = comparison.expected('switch');
  const [now] = factsOf(comparison.now, 'switch');
  if (!before || !now || before.text === now.text) return undefined;
  return { answer: 'different', reason: { key: 'already-switched', step: comparison.step, now: now.text } };
};

/** A form may be emptied once it has been sent, and so may a field that this action removed on the green run. */
export const entries: Check = (comparison) => {
  const { now, runs, step } = comparison;
  const hasSent = now.action.isClick && factsOf(now, 'write').length > 0;
  if (!comparison.page || hasSent) return undefined;
  const everLost = runs.baseline.flatMap((effect) => factsOf(effect, 'lost'));
  const usual = [...everLost, ...factsOf(comparison.before, 'removed')].map(({ text }) => text);
  const lost = factsOf(now, 'lost').find((it) => !it.isOurs && !usual.includes(it.text) && comparison.wasInTime(it));
  const entry = lost && runs.run.find(({ action }) => action.name === lost.text)?.action.title;
  return entry ? { answer: 'worse', reason: { key: 'entry-lost', step, entry } } : undefined;
};

/** The page changed on the green run, and now does not. It is the only sign in an app with no network. */
export const anyChange: Check = (comparison) => {
  const isMissing =
    comparison.page && [lacksSwitch, lacksNewText, keepsOldText, lacksReaction].some((lacks) => lacks(comparison));
  return isMissing
    ? { answer: 'worse', reason: { key: 'no-effect', step: comparison.step }, mayPass: true }
    : undefined;
};

function lacksSwitch(comparison: Comparison): boolean {
  const { now, page } = comparison;
  const hadSwitched = comparison.expected('change').some(({ text }) => text === 'switch');
  return hadSwitched && page !== undefined && hasSwitched(now, page) === false;
}

/**
 * No line came or went as on the green run, and most of those that went are still there. Other text may change
 * meanwhile, as when a tooltip comes. A single line may be a notice that went by itself.
 */
function keepsOldText(comparison: Comparison): boolean {
  const { before, now, lines } = comparison;
  const { came = [], went = [] } = before;
  if (went.length < 2 || !comparison.expected('change').some(({ text }) => text === 'words')) return false;
  const countIn = (recorded: string[], shown: string[] | undefined): number => {
    const digests = comparison.digestsOf(shown);
    return recorded.filter((line) => digests.has(line)).length;
  };
  const hasChangedAlike = countIn(came, now.came ?? lines) + countIn(went, now.went) > 0;
  return !hasChangedAlike && countIn(went, lines) > went.length / 2;
}

function lacksNewText(comparison: Comparison): boolean {
  const { before, now, lines } = comparison;
  const expected = comparison.expected('change').map(({ text }) => text);
  const changes = factsOf(now, 'change').map(({ text }) => text);
  // A clock changes its numbers all the time, so they do not make up for words.
  const isDue = expected.includes('words') || (expected.includes('numbers') && !changes.includes('numbers'));
  if (!isDue || changes.includes('words') || factsOf(now, 'passing').length > 0) return false;
  // The change on the green run may have been the late effect of something else, which this run has had already.
  const { came, went = [] } = before;
  if (!came) return true;
  if (!lines || came.length + went.length === 0)
    return expected.includes('reaction') || (before.requests > now.exchanges.length && before.requests > 0);
  const present = comparison.digestsOf(lines);
  const settled = came.filter((line) => present.has(line)).length + went.filter((line) => !present.has(line)).length;
  return 2 * settled <= came.length + went.length;
}

function lacksReaction(comparison: Comparison): boolean {
  const { now } = comparison;
  const hasChanged = !now.came || now.outlines.slice(1).some(({ mutation }) => mutation);
  if (hasChanged || factsOf(now, 'write').length > 0) return false;
  const hadReacted = comparison.expected('change').some(({ text }) => text === 'reaction');
  return (hadReacted && now.action.isClick) || (comparison.seesRequests && missingRead(comparison) !== undefined);
}
