import type { RecordKey, RememberedHeal } from '../events/memory-entry.js';
import type { RunLedger } from './run-ledger.js';

const TOPIC = 'heal';

/** A heal, or the name of a selector whose heal was revoked. */
type Entry = RememberedHeal | string;

/** The heals of this run's tests that have passed. Playwright replaces a worker after each failure, so they are shared. */
export class RunHeals {
  private readonly heals = new Map<string, RememberedHeal[]>();
  private readonly revoked = new Set<string>();

  constructor(private readonly ledger: Pick<RunLedger, 'add' | 'read'>) {}

  add(heal: RememberedHeal): void {
    if (this.of(heal).some(({ page, body }) => page === heal.page && body === heal.body)) return;
    this.keep(heal);
    this.ledger.add<Entry>(TOPIC, heal);
  }

  revoke(key: RecordKey): void {
    this.ledger.add<Entry>(TOPIC, nameOf(key));
  }

  /** As of the last `catchUp`. */
  wasRevoked(key: RecordKey): boolean {
    return this.revoked.has(nameOf(key));
  }

  /** The heals of a selector on any page, the latest first. */
  of(key: Pick<RecordKey, 'project' | 'selector'>): RememberedHeal[] {
    return this.heals.get(nameOf(key)) ?? [];
  }

  /** Takes in those of other workers. It reads a file, so only a step in trouble asks for it. */
  catchUp(): void {
    for (const entry of this.ledger.read<Entry>(TOPIC)) {
      if (typeof entry === 'string') this.revoked.add(entry);
      else this.keep(entry);
    }
  }

  private keep(heal: RememberedHeal): void {
    this.heals.set(nameOf(heal), [heal, ...this.of(heal).filter(({ page }) => page !== heal.page)]);
  }
}

const nameOf = ({ project, selector }: Pick<RecordKey, 'project' | 'selector'>): string =>
  JSON.stringify([project, selector]);
