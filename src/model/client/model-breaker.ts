import type { RunLedger } from '../../engine/run-ledger.js';

interface Change {
  label: string;
  /** Why the breaker is open; absent when it closes. */
  reason?: string;
  /** When one step may try again; absent if none may. */
  until?: number | undefined;
}

const TOPIC = 'model-breaker';
const PAUSES = 'model-pause';

/** Keeps all workers of a run away from a model that is failing, or that asked for a pause. */
export class ModelBreaker {
  private trying = false;

  constructor(
    private readonly label: string,
    private readonly ledger: RunLedger,
    private readonly cooldown: number,
  ) {}

  /** Why the model must not be asked now. After the cooldown, one step is let through. */
  whyOpen(): string | undefined {
    const { reason, until } = this.ledger.read<Change>(TOPIC).findLast(({ label }) => label === this.label) ?? {};
    if (!reason || this.trying) return undefined;
    if (until === undefined || Date.now() < until || !this.ledger.claim(`trial ${this.label} ${until}`)) return reason;
    // The others keep waiting, but not for ever if this worker dies in its trial.
    this.open(reason);
    this.trying = true;
    return undefined;
  }

  open(reason: string, { lasting = false } = {}): void {
    const until = lasting ? undefined : Date.now() + Math.max(this.cooldown, this.pauseLeft());
    this.ledger.add<Change>(TOPIC, { label: this.label, reason, until });
    this.trying = false;
  }

  noteSuccess(): void {
    if (this.trying) this.ledger.add<Change>(TOPIC, { label: this.label });
    this.trying = false;
  }

  pause(ms: number): void {
    this.ledger.add(PAUSES, [this.label, Date.now() + ms]);
  }

  pauseLeft(): number {
    const pauses = this.ledger.read<[string, number]>(PAUSES).filter(([label]) => label === this.label);
    return Math.max(0, ...pauses.map(([, until]) => until - Date.now()));
  }
}
