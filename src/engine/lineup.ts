import { now, pause } from './pause.js';
import { HEAD_START_MS } from './thresholds.js';

/** One step's place among those that were started on its page. */
export interface Turn {
  /** The step is looking at the page, and may be dispatched in a moment. Every step begins so. */
  looks(): void;
  /** The step has to wait for its element, or has ended, so nobody waits for it. */
  waits(): void;
  /** Dispatches it, as soon as no other step is looking. */
  dispatch<Result>(send: () => Promise<Result>): Promise<Result>;
  /** A dispatch that may give `undefined` and do nothing. That would upset the order, so only a lone step may try one. */
  tryAlone<Result>(send: () => Promise<Result | undefined>): Promise<Result | undefined>;
}

/**
 * Rule "once only". Our look before an action takes longer for one step than for another. Steps that a test started
 * together are therefore held until all have looked, and then dispatched in one tick, in the order in which they were
 * started.
 */
export class Lineup {
  private started = 0;
  private readonly looking = new Set<number>();
  private ready: { number: number; send(): void }[] = [];
  private trying: { number: number; since: number } | undefined;

  join(): Turn {
    this.waitForTry();
    const number = this.started++;
    let isDispatched = false;
    this.looking.add(number);
    return {
      looks: () => void (isDispatched || this.looking.add(number)),
      waits: () => this.leave(number),
      dispatch: (send) =>
        new Promise((resolve) => {
          isDispatched = true;
          this.ready.push({ number, send: () => resolve((async () => send())()) });
          this.leave(number);
        }),
      tryAlone: (send) => this.tryAlone(number, send),
    };
  }

  private async tryAlone<Result>(number: number, send: () => Promise<Result | undefined>): Promise<Result | undefined> {
    // Steps that are started with it have joined by then.
    await undefined;
    if (this.looking.size > 1 || this.ready.length > 0) return undefined;
    this.trying = { number, since: now() };
    this.looking.delete(number);
    const result = await send().finally(() => {
      if (this.trying?.number === number) this.trying = undefined;
    });
    if (result === undefined) this.looking.add(number);
    else this.leave(number);
    return result;
  }

  /** A try that has only just begun may yet come to nothing, and its step must then still go first. */
  private waitForTry(): void {
    const { trying } = this;
    const left = trying ? trying.since + HEAD_START_MS - now() : 0;
    if (!trying || left <= 0 || this.looking.has(trying.number)) return;
    this.looking.add(trying.number);
    void pause(left).then(() => this.trying === trying && this.leave(trying.number));
  }

  private leave(number: number): void {
    this.looking.delete(number);
    if (this.looking.size > 0) return;
    const due = this.ready.sort((a, b) => a.number - b.number);
    this.ready = [];
    for (const { send } of due) send();
  }
}
