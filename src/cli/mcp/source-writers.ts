import { ExplainedError } from '../../portable/errors.js';
import type { LiveRepair } from './live-repair.js';

/** Lets one tool at a time write to the sources. Two would take each other's trial edits for the user's. */
export class SourceWriters {
  /** The latest repair. It goes on writing after the call that started it. */
  repair: LiveRepair | undefined;
  private last: Promise<unknown> = Promise.resolve();

  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(() => {
      if (this.repair?.isUnderWay)
        throw new ExplainedError('A repair is under way. Go on with wait_for_repair, or end it with stop_repair.');
      return work();
    });
    this.last = result.catch(() => {});
    return result;
  }
}
