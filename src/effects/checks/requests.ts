import { squash } from '../../match/text/words.js';
import { type Check, type Comparison, swapOf } from '../comparison.js';
import { type Fact, factsOf, HIDDEN } from '../effect.js';
import type { Noticed } from '../observe.js';
import { isSameRequest } from '../paths.js';

const POLLED = 3; // A request that one action sends this often is a poll.

const wasSent = (comparison: Comparison, fact: Fact): boolean =>
  comparison.hasHad([fact.kind], (line) => isSameRequest(fact.text, line), fact);

/** What the page sends all the time: as it loads, after many actions, or again and again. */
function isRoutine({ runs: { baseline, run }, now }: Comparison, { kind, text }: Noticed): boolean {
  const isIn = (facts: Fact[]): boolean => facts.some((it) => it.kind === kind && isSameRequest(it.text, text));
  const recorded = baseline.filter(({ facts }) => isIn(facts));
  const wasAtLoad = run.some(({ action, facts }) => action.isLoad && isIn(facts));
  const times = factsOf(now, kind).filter((fact) => fact.text === text).length;
  return wasAtLoad || recorded.some(({ isLoad }) => isLoad) || recorded.length >= POLLED || times > POLLED;
}

/** A link may have become a form that posts to the same address, as one to sign out often does. */
function wasALink({ before, now }: Comparison, { text }: Noticed): boolean {
  const isForm = now.exchanges.some(({ type, calls }) => type === 'document' && calls[0]?.line === text);
  return (
    isForm &&
    !before.came &&
    factsOf(before, 'read').some((read) => isSameRequest(read.text, text.replace('POST', 'GET')))
  );
}

export const writes: Check = (comparison) => {
  if (!comparison.seesRequests) return undefined;
  const { step } = comparison;
  const lost = comparison.missing('write', (fact) => wasSent(comparison, fact));
  const isNew = (fact: Noticed): boolean => !isRoutine(comparison, fact) && !wasALink(comparison, fact);
  const added = (lost ? comparison.unknown('write', isSameRequest) : comparison.added('write', isSameRequest)).find(
    isNew,
  );
  if (added) {
    const reason = { key: 'other-write', step, recorded: lost?.text, now: added.text } as const;
    return { answer: 'different', reason, swap: swapOf('request', lost?.text, added.text) };
  }
  return lost && { answer: 'worse', reason: { key: 'write-missing', step, recorded: lost.text }, mayPass: true };
};

/** Typing may send a write once or several times, by how fast it goes. A click may not. */
export const repeatedWrite: Check = (comparison) => {
  const { now, runs, index, step } = comparison;
  if (!comparison.seesRequests || !now.action.isClick) return undefined;
  const earlier = runs.baseline[runs.places[index - 1] ?? -1]?.facts ?? [];
  const excuses = [...runs.baseline.flatMap((effect) => factsOf(effect, 'repeat')), ...earlier];
  const repeated = comparison.expected('write').find(({ text }) => {
    const sent = factsOf(now, 'write').filter(
      (it) => isSameRequest(text, it.text) && comparison.wasInTime(it) && !it.isOurs,
    );
    return sent[1] && !excuses.some((fact) => fact.text === text) && !isRoutine(comparison, sent[1]);
  });
  return repeated && { answer: 'different', reason: { key: 'write-repeated', step, now: repeated.text } };
};

/** A field may have been renamed along with its control. */
export const fields: Check = (comparison) => {
  const { now, before, runs, step } = comparison;
  const controls = runs.run.map(({ action }) => squash(action.opening?.target?.field ?? ''));
  for (const { text: line } of factsOf(before, 'write')) {
    const calls = now.exchanges.flatMap(({ calls }) => calls).filter((call) => isSameRequest(line, call.line));
    if (calls.length === 0 || calls.some((call) => !call.fields)) continue;
    const sent = new Set(calls.flatMap((call) => call.fields ?? []).map(squash));
    const recorded = factsOf(before, 'field').filter(({ of }) => of === line);
    const lost = recorded.filter(
      ({ text, runs: varied }) => !varied && !text.includes(HIDDEN) && !sent.has(squash(text)),
    );
    const isRenamed = (name: string): boolean =>
      !recorded.some(({ text }) => squash(text) === name) && controls.some((control) => control.endsWith(name));
    const [missing] = lost.slice([...sent].filter(isRenamed).length);
    if (missing) return { answer: 'different', reason: { key: 'field-missing', step, line, recorded: missing.text } };
  }
  return undefined;
};

/** A form that was accepted with a redirect and is now shown again, or a refusal that has become an acceptance. */
export const answers: Check = ({ now, runs, step }) => {
  const recorded = runs.baseline.flatMap((effect) => factsOf(effect, 'answer'));
  for (const { text, of: line = '', isOurs } of factsOf(now, 'answer')) {
    const classes = recorded.filter(({ of = '' }) => isSameRequest(of, line)).map((fact) => fact.text);
    if (!isOurs && classes.length > 0 && !classes.includes(text))
      return { answer: 'different', reason: { key: 'other-answer', step, line, recorded: classes[0], now: text } };
  }
  return undefined;
};

/** A read that the test has not made at all in this run. One that it made earlier may have been cached. */
export function missingRead(comparison: Comparison): Fact | undefined {
  const made = comparison.runs.run.flatMap((observed) => factsOf(observed, 'read'));
  return comparison.missing('read', ({ text }) => made.some((read) => isSameRequest(text, read.text)));
}

/**
 * There may be more reads, but not others in place of half of the recorded ones. A view that makes many reads often gets
 * one of them rebuilt, and a new document makes its own.
 */
export const reads: Check = (comparison) => {
  const { now, step } = comparison;
  const lost = comparison.seesRequests && now.came && missingRead(comparison);
  const added = lost && comparison.unknown('read', isSameRequest).find((fact) => !isRoutine(comparison, fact));
  const recorded = comparison.expected('read');
  if (!lost || !added || 2 * recorded.filter((fact) => wasSent(comparison, fact)).length > recorded.length)
    return undefined;
  return {
    answer: 'different',
    reason: { key: 'other-read', step, recorded: lost.text, now: added.text },
    mayPass: true,
    swap: swapOf('request', lost.text, added.text),
  };
};
