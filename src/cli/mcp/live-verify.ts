import { within } from '../../engine/pause.js';

/** A verify that runs between an agent's calls, since a client gives up on a call that takes long. */
export class LiveVerify {
  /** Settles once the tests have ended. It never rejects. */
  readonly ended: Promise<void>;
  isUnderWay = true;
  private readonly stopping = new AbortController();
  private readonly outcome: Promise<object>;

  constructor(verify: (signal: AbortSignal) => Promise<object>) {
    this.outcome = verify(this.stopping.signal);
    const end = (): void => {
      this.isUnderWay = false;
    };
    this.ended = this.outcome.then(end, end);
  }

  /** The result, or `running` if it does not come in time. Throws if the verify could not work. */
  async next(waitMs: number): Promise<{ state: 'running' | 'ended' }> {
    const result = await within(waitMs, this.outcome);
    return result ? { state: 'ended', ...result } : { state: 'running' };
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.ended;
  }
}
