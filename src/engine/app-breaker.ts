import type { Settings } from '../config/schema.js';
import type { RunLedger } from './run-ledger.js';

interface Entry {
  found: 'down' | 'up' | 'trying';
  at: number;
}

const TOPIC = 'app';

/** Stops every worker of a run from waiting longer for an app that is down. */
export class AppBreaker {
  constructor(
    private readonly ledger: RunLedger,
    private readonly settings: Pick<Settings, 'breaker' | 'breakerCooldown'>,
    private readonly now: () => number = Date.now,
  ) {}

  /** Whether a step may wait longer. After the cool-down one step may, to see whether the app is back. */
  allows(): boolean {
    const streak = this.streak();
    const { breaker, breakerCooldown } = this.settings;
    if (breaker === 0 || streak.filter(({ found }) => found === 'down').length < breaker) return true;
    if (this.now() - (streak.at(-1)?.at ?? 0) < breakerCooldown) return false;
    this.ledger.add<Entry>(TOPIC, { found: 'trying', at: this.now() });
    return true;
  }

  note(found: 'down' | 'up'): void {
    if (found === 'down' || this.streak().length > 0) this.ledger.add<Entry>(TOPIC, { found, at: this.now() });
  }

  private streak(): Entry[] {
    const entries = this.ledger.read<Entry>(TOPIC);
    return entries.slice(entries.findLastIndex(({ found }) => found === 'up') + 1);
  }
}
