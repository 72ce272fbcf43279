import type { ShownRace, TimedStep } from '../events/step-times.js';
import { decidedAt } from './answer-order.js';
import type { Race } from './find-races.js';

export function showRace({ step, request: { line, answeredAt }, isLateWait }: Race): ShownRace {
  const code = codeOfStep(step);
  const ms = answeredAt === undefined ? null : Math.round(answeredAt - (isLateWait ? step.beganAt : decidedAt(step)));
  const verb = step.kind === 'read' ? 'was read' : 'ran';
  const sentence =
    isLateWait && ms !== null
      ? `${code} began ${-ms} ms after ${line} answered; on green runs it began first.`
      : `${code} ${verb} ${ms === null ? '' : `${ms} ms `}before ${line} answered; on green runs it answered first.`;
  return { step: code, location: step.stack[0], request: line, ms, sentence };
}

export const codeOfStep = ({ locator, action }: TimedStep): string => `${locator && `${locator}.`}${action}()`;
