import type { AnswerOrder, StepTimes } from '../../events/step-times.js';
import type { Guess, Guesses } from '../../events/trial.js';
import type { Use } from '../../events/worker-event.js';
import type { TestRef } from '../../patch/fix-plan.js';
import type { TriedTest } from '../../repair/runner/step-reporter.js';
import { describeDegraded } from '../../reporter/describe-run.js';
import type { LoggedFinding } from '../../reporter/log-entry.js';
import { findingsIn, readBatches, timesIn } from '../../reporter/read-events.js';
import { findingId } from '../../reporter/run.js';
import type { Left } from './why-left.js';

/** What one test did in one run with proposals tried. */
export interface Attempt {
  test: TestRef;
  entry: TriedTest['entry'];
  outcome: TriedTest['outcome'];
  hasTimedOut: boolean;
  findings: LoggedFinding[];
  uses: Use[];
  /** In the order of its steps. */
  guesses: Guesses[];
  /** Our own failures, as lines for the user. */
  degraded: string[];
  times?: StepTimes | undefined;
  /** That of its green runs. */
  order?: AnswerOrder | undefined;
  /** Why it fails, if experiments with its timing have shown that. */
  cause?: Left;
}

/** The diagnosis of the step at which a test ended. */
export const lastRefusal = ({ findings }: Attempt): LoggedFinding | undefined =>
  findings.findLast(({ finding }) => finding.outcome === 'refused');

export function toAttempt({
  id,
  title,
  file,
  line,
  project,
  entry,
  outcome,
  errors,
  events: batches,
}: TriedTest): Attempt {
  const test = { id, title, file, line, project };
  const events = readBatches(batches);
  const attempt = outcome === 'passed' ? outcome : 'failed';
  const { times, order } = timesIn(events);
  return {
    test,
    times,
    order,
    entry,
    outcome,
    hasTimedOut: errors.some((error) => /^(Test timeout|(Error: )?Timeout) of \d+ms exceeded/.test(error)),
    findings: findingsIn(events).map((finding) => ({
      type: 'finding',
      id: findingId(finding),
      test,
      retry: 0,
      attempt,
      finding,
    })),
    uses: events.flatMap((event) => (event.type === 'uses' ? event.uses : [])),
    guesses: events.flatMap((event) => (event.type === 'guesses' ? event.guesses : [])),
    degraded: events.flatMap((event) => (event.type === 'degraded' ? describeDegraded(event) : [])),
  };
}

export const healsOf = ({ findings }: Attempt): LoggedFinding[] =>
  findings.filter(({ finding }) => finding.outcome === 'healed');

export const passesAlone = (attempt: Attempt): boolean => attempt.outcome === 'passed' && healsOf(attempt).length === 0;

/** Whether one attempt got further than another: it passed, or more of its locators found their elements. */
export function isFurther(attempt: Attempt, other: Attempt): boolean {
  const reach = (of: Attempt): number =>
    of.outcome === 'passed'
      ? Number.POSITIVE_INFINITY
      : of.outcome === 'blocked'
        ? -1
        : of.uses.length + healsOf(of).length;
  return reach(attempt) > reach(other);
}

/**
 * The guesses to pass over in the next run of a failed test, or `undefined` if all have been tried. The last guess
 * that has a runner-up gives way, and those after it start afresh.
 */
export function nextSkipped(guesses: Guesses[], skipped: string[]): string[] | undefined {
  const idsOf = ({ candidates }: Guesses): string[] => candidates.map(({ id }) => id);
  const distinct = guesses.filter(({ tried }, at) => guesses.findIndex((other) => other.tried === tried) === at);
  const at = distinct.findLastIndex(({ candidates, tried, hasFallback }) => {
    const index = candidates.findIndex(({ id }) => id === tried);
    const isOpen = ({ id, isHeld }: Guess): boolean => !isHeld && !skipped.includes(id);
    return index >= 0 && (hasFallback || candidates.slice(index + 1).some(isOpen));
  });
  const tried = distinct[at]?.tried;
  if (tried === undefined) return undefined;
  const earlier = distinct.slice(0, at + 1).flatMap(idsOf);
  const later = distinct.slice(at + 1).flatMap(idsOf);
  return [...skipped.filter((id) => earlier.includes(id) || !later.includes(id)), tried];
}
