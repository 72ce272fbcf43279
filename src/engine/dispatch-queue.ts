import { now, until } from './pause.js';

/** How long the end of a test waits for an unawaited step that we have delayed, and for all of them together. */
const CATCH_UP = { stepMs: 500, allMs: 3000 };

/** One step's place among those that were started on its page. */
export interface Ticket {
  /** The step is looking at the page, and may be dispatched in a moment. Every step begins so. */
  markLooking(): void;
  /** The step has to wait for its element, so nobody waits for it. */
  markWaiting(): void;
  /** It has passed and is being recorded, which delays the test's next call. Other steps wait, so as not to overtake that. */
  markRecording(): void;
  release(): void;
  /** Dispatches it, as soon as no other step is looking. */
  dispatch<Result>(send: () => Promise<Result>): Promise<Result>;
}

/**
 * Rule "once only". Our look before an action takes longer for one step than for another. Steps that a test started
 * together are therefore held until all have looked, and then dispatched in one tick, in the order in which they were
 * started.
 */
export class DispatchQueue {
  private started = 0;
  private readonly looking = new Set<number>();
  /** For each step that has not ended, when we last held it up. */
  private readonly heldUntil = new Map<number, number>();
  private ready: { number: number; send(): void }[] = [];

  join(): Ticket {
    const number = this.started++;
    let isDispatched = false;
    this.looking.add(number);
    this.heldUntil.set(number, now());
    return {
      markLooking: () => void (isDispatched || this.looking.add(number)),
      markWaiting: () => this.leave(number),
      markRecording: () => void this.looking.add(number),
      release: () => {
        this.heldUntil.delete(number);
        this.leave(number);
      },
      dispatch: (send) =>
        new Promise((resolve) => {
          isDispatched = true;
          this.looking.add(number);
          this.ready.push({ number, send: () => resolve((async () => send())()) });
          this.leave(number);
        }),
    };
  }

  /**
   * A step that the test has not awaited races the closing of its page, and our looks would make it lose. So the steps
   * that we have just held up, and those that follow from them, get a moment to end.
   */
  async catchUp(): Promise<void> {
    const isLate = ([number, time]: [number, number]): boolean =>
      this.looking.has(number) || now() - time < CATCH_UP.stepMs;
    await until(CATCH_UP.allMs, () => ![...this.heldUntil].some(isLate));
  }

  private leave(number: number): void {
    if (this.looking.delete(number) && this.heldUntil.has(number)) this.heldUntil.set(number, now());
    if (this.looking.size > 0) return;
    const due = this.ready.sort((a, b) => a.number - b.number);
    this.ready = [];
    for (const { send } of due) send();
  }
}
