import type { AnswerOrder, StepTimes, TimedRequest, TimedStep } from '../events/step-times.js';
import { decidedAt, NEVER } from './answer-order.js';
import { isSender } from './is-sender.js';

/** A step and an answer that came in the other order on every green run. */
export interface Race {
  step: TimedStep;
  request: TimedRequest;
  /** The step is a wait for that request, which began too late to see it. Any other has run ahead of it. */
  isLateWait: boolean;
  /**
   * How closely it is tied to the failure. `shown`: the step read the page, went wrong, or cut off a write. `near`: no
   * check has passed since the answer. `far`: one has.
   */
  tie: (typeof TIES)[number];
}

const TIES = ['shown', 'near', 'far'] as const;

/** The races of a failed attempt, the likeliest cause first. */
export function findRaces(order: AnswerOrder, { steps, requests }: StepTimes): Race[] {
  const races = requests.flatMap((request) => {
    const { step, waitedMs = 0, isItsAnswer } = order[request.id] ?? {};
    const first = steps.find(({ id }) => id === step);
    // The app used to keep that step waiting, as with a disabled button. If it no longer does, the fault is the app's.
    if (!first || (waitedMs > 0 && decidedAt(first) - first.calledAt < waitedMs / 2)) return [];
    const later = steps.slice(steps.indexOf(first));
    return (isItsAnswer && lateWait(request, first)) ?? stepAhead(request, later) ?? [];
  });
  return races.sort((a, b) => TIES.indexOf(a.tie) - TIES.indexOf(b.tie) || a.step.beganAt - b.step.beganAt);
}

function lateWait(request: TimedRequest, step: TimedStep): Race | undefined {
  const isLate = step.endedAt === undefined && (request.answeredAt ?? NEVER) < step.beganAt;
  return isLate ? { step, request, isLateWait: true, tie: 'shown' } : undefined;
}

/** `later` are the steps that had the answer on the green runs. */
function stepAhead(request: TimedRequest, later: TimedStep[]): Race | undefined {
  const load = later.find(({ kind }) => kind === 'load');
  const settledAt = request.answeredAt ?? request.calledOffAt ?? NEVER;
  const onPage = load ? later.slice(0, later.indexOf(load) + 1) : later;
  const ahead = onPage.filter((step) => step.kind !== 'check' && decidedAt(step) < settledAt);
  const reads = ahead.filter(({ kind }) => kind === 'read');
  const shown =
    ahead.find(({ wentWrong }) => wentWrong) ??
    reads.find((read) => read === later.at(-1)) ??
    reads[0] ??
    ahead.find((step) => step === load && request.isWrite);
  const step = shown ?? ahead[0];
  if (!step) return undefined;
  const since = Math.min(settledAt, load?.beganAt ?? NEVER);
  const isFar = later.some(({ kind, beganAt, endedAt }) => kind === 'check' && beganAt > since && endedAt);
  return { step, request, isLateWait: false, tie: isFar && !step.wentWrong ? 'far' : shown ? 'shown' : 'near' };
}

/** A request that every green run had answered, and that the page itself cancelled while the test only waited. */
export function findGivenUp(order: AnswerOrder, { steps, requests, endedAt }: StepTimes): TimedRequest | undefined {
  const lastSender = steps.findLast(({ kind }) => isSender(kind));
  return requests.find(
    ({ id, sender, calledOffAt = NEVER }) => order[id] && sender === lastSender?.id && calledOffAt < endedAt,
  );
}
