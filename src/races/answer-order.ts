import type { AnswerOrder, FirstStep, StepTimes, TimedRequest, TimedStep } from '../events/step-times.js';

export const NEVER: number = Number.POSITIVE_INFINITY;
export const WAITING_MS = 200; // A step that has taken this long is waiting for something.

/**
 * The order of answers and steps in a green run, joined with that of earlier ones. A step that once passed ahead of an
 * answer does not depend on it, so of two steps the later counts.
 */
export function answerOrder({ steps, requests }: StepTimes, earlier: AnswerOrder = {}): AnswerOrder {
  const places = new Map(steps.map(({ id }, place) => [id, place]));
  const firstStepFor = ({ id, sender, answeredAt = NEVER }: TimedRequest): FirstStep | null => {
    const known = earlier[id];
    const from = Math.max((places.get(sender) ?? -1) + 1, places.get(known?.step ?? '') ?? 0);
    const step =
      known !== null && steps.slice(from).find((next) => answeredAt < NEVER && decidedAt(next) >= answeredAt);
    if (!step) return null;
    if (known?.step === step.id && known.waitedMs) return known;
    const hasWaited = step.endedAt !== undefined && answeredAt - step.calledAt >= WAITING_MS;
    const isLater = ({ answeredAt: at = NEVER }: TimedRequest): boolean => at > answeredAt && at <= decidedAt(step);
    const isItsAnswer = step.action === 'waitForResponse' && answeredAt >= step.beganAt && !requests.some(isLater);
    return {
      step: step.id,
      ...(hasWaited && { waitedMs: Math.round(decidedAt(step) - step.calledAt) }),
      ...(isItsAnswer && { isItsAnswer }),
    };
  };
  return Object.fromEntries(requests.map((request) => [request.id, firstStepFor(request)]));
}

/** For a comparison with a run of the same app, in which a step that waits less cannot show that the app has changed. */
export const withoutWaits = (order: AnswerOrder): AnswerOrder =>
  Object.fromEntries(Object.entries(order).map(([id, first]) => [id, first && { ...first, waitedMs: undefined }]));

/** The last moment at which an answer could still matter to a step, had we not kept that back. */
export const decidedAt = ({ kind, beganAt, endedAt = NEVER, heldMs = 0 }: TimedStep): number =>
  (kind === 'load' ? beganAt : endedAt) - heldMs;
