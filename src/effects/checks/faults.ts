// Failed requests and uncaught errors need no record of their own action: any that a green run had is known.
import type { Difference, Runs } from '../comparison.js';
import { factsOf } from '../effect.js';
import type { Noticed, Observed } from '../observe.js';
import { isSameRequest, pathIn } from '../paths.js';
import { digestOfError } from '../to-baseline.js';

/** Whether a green run had this error or failed request, at any time. */
export function isUsual(
  { baseline, hide }: Pick<Runs, 'baseline' | 'hide'>,
  fault: Pick<Noticed, 'kind' | 'text'>,
): boolean {
  const recorded = baseline.flatMap((effect) => factsOf(effect, fault.kind)).map(({ text }) => text);
  if (fault.kind === 'failure') return recorded.some((line) => isSameRequest(line, fault.text));
  return [...recorded, ...(baseline[0]?.noise ?? [])].includes(digestOfError(fault.text, hide));
}

/** `from` is the first action that is judged. What the page did at an earlier load, it does by itself. */
export function newFault(runs: Runs, index: number, from: number): Difference | undefined {
  const observed = runs.run[index] as Observed;
  const atLoads = runs.run.slice(0, from).flatMap(({ action, facts }) => (action.isLoad ? facts : []));
  const isKnown = runs.baseline.some(({ lacksRequests }) => !lacksRequests || observed.action.lacksRequests);
  const fault = factsOf(observed, 'error', 'failure').find(
    (fact) =>
      // With no baseline, a refusal by the server may be just what the test checks.
      (isKnown ? !isUsual(runs, fact) : !fact.status || fact.status >= 500) &&
      !wasOpenedAgain(observed, fact) &&
      !atLoads.some(({ kind, text }) => kind === fact.kind && text === fact.text),
  );
  if (!fault) return undefined;
  const { kind, text, status = 0 } = fault;
  const step = observed.action.title;
  return {
    answer: 'worse',
    reason: kind === 'error' ? { key: 'new-error', step, text } : { key: 'new-failure', step, line: text, status },
  };
}

/** A page that could not be reached at first is judged by the last try. */
function wasOpenedAgain({ action, facts }: Observed, failure: Noticed): boolean {
  const later = action.isLoad && failure.status === 0 ? facts.slice(facts.indexOf(failure)) : [];
  return later.some(({ kind, text }) => kind === 'document' && text === pathIn(failure.text));
}

/** It comes before any fault, since the page may throw only because it got no answer. */
export function stoppedWrite({ run }: Runs, index: number): Difference | undefined {
  const observed = run[index] as Observed;
  const [stopped] = factsOf(observed, 'stopped');
  return (
    stopped && {
      answer: 'different',
      reason: { key: 'write-stopped', step: observed.action.title, line: stopped.text },
    }
  );
}
