import { randomUUID } from 'node:crypto';

/**
 * The key with which the processes of a run encrypt what their tests have typed. It is only ever in their environment,
 * so the runner has to ask for it before it starts its workers.
 */
export function runKey(): string {
  process.env.PLAYWRIGHT_HEAL_RUN_KEY ||= randomUUID();
  return process.env.PLAYWRIGHT_HEAL_RUN_KEY;
}
