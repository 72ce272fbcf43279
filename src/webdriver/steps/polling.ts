import { AsyncLocalStorage } from 'node:async_hooks';
import { safely, type TestContext } from '../../engine/step.js';
import type { RecordKey } from '../../events/memory-entry.js';
import type { CallStack } from '../call-site.js';

/**
 * A wait for a condition of the test's own, as the searches in that condition see it. Rule "absence": while it is
 * polled, nothing tells whether it wants an element to come or to go.
 */
export class Polling {
  private static readonly around = new AsyncLocalStorage<Polling>();

  /** By selector. */
  readonly keys: Map<string, RecordKey> = new Map();
  /** The wait has timed out, which shows that what it searched for in vain was wanted. */
  isLastTry = false;
  /** These two are about the latest poll. */
  cameUpEmpty = false;
  hasHealed = false;

  /** `outlastsErrors`: a poll that throws is repeated too. */
  constructor(
    readonly stack: CallStack,
    readonly outlastsErrors: boolean,
  ) {}

  static current(): Polling | undefined {
    return Polling.around.getStore();
  }

  poll(condition: () => unknown): unknown {
    this.cameUpEmpty = false;
    this.hasHealed = false;
    return Polling.around.run(this, condition);
  }

  /** For a wait that has timed out on a search that finds nothing: asks once more, and that search may be healed. */
  async lastTry(test: TestContext, condition: () => unknown, timeout: number): Promise<unknown> {
    if (!this.cameUpEmpty || (await safely(test, 'call site', this.stack.site()))?.handled !== false) return undefined;
    this.isLastTry = true;
    const late = await (async () => this.poll(condition))().catch(() => undefined);
    this.isLastTry = false;
    // The timeout is a requirement, so what has only come late does not count.
    if (!late || !this.hasHealed) return undefined;
    test.clock.extend(timeout);
    return late;
  }
}
