import { EMPTY_PLAN, type FixPlan } from '../patch/fix-plan.js';
import { entriesOf, type LogEntry } from './log-entry.js';

/** The run's latest plan, with the fixes that were verified since marked so. */
export function planOf(log: LogEntry[]): FixPlan {
  const plan = entriesOf(log, 'plan').at(-1)?.plan;
  if (!plan) return EMPTY_PLAN;
  const verified = new Set(entriesOf(log, 'verified').flatMap(({ fixIds }) => fixIds));
  return { ...plan, fixes: plan.fixes.map((fix) => (verified.has(fix.id) ? { ...fix, state: 'verified' } : fix)) };
}

export const patchOf = (log: LogEntry[]): string => entriesOf(log, 'plan').at(-1)?.patch ?? '';
