/** One step's place among those that were started on its page. */
export interface Turn {
  /** The step is looking at the page, and may be dispatched in a moment. Every step begins so. */
  looks(): void;
  /** The step has to wait for its element, or has ended, so nobody waits for it. */
  waits(): void;
  /** Dispatches it, as soon as no other step is looking. */
  dispatch<Result>(send: () => Promise<Result>): Promise<Result>;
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

  join(): Turn {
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
    };
  }

  private leave(number: number): void {
    this.looking.delete(number);
    if (this.looking.size > 0) return;
    const due = this.ready.sort((a, b) => a.number - b.number);
    this.ready = [];
    for (const { send } of due) send();
  }
}
