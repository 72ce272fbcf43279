import { randomUUID } from 'node:crypto';
import type { RunLedger } from '../../engine/run-ledger.js';

/** True for the first caller of a run with this key, whichever worker it is in. */
export function claim(ledger: RunLedger, key: string): boolean {
  const first = (): string | undefined => ledger.read<[string, string]>('model-claim').find(([of]) => of === key)?.[1];
  if (first()) return false;
  const id = randomUUID();
  ledger.add('model-claim', [key, id]);
  // A ledger that cannot be written has no claims, and must not silence everyone.
  return (first() ?? id) === id;
}
