/** Runs pieces of work one after the other, in the order in which they were given. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** Settles once all that has been given so far is done. It never rejects. */
  get idle(): Promise<unknown> {
    return this.last;
  }

  add<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }
}
