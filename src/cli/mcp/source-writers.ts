import { ExplainedError } from '../../portable/errors.js';
import type { LiveRepair } from './live-repair.js';
import type { LiveVerify } from './live-verify.js';

/** Lets one tool at a time write to the sources. An edit made during a proof would not be part of it. */
export class SourceWriters {
  /** The latest repair and verify. They go on after the calls that started them. */
  repair: LiveRepair | undefined;
  verify: LiveVerify | undefined;
  private last: Promise<unknown> = Promise.resolve();

  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(() => {
      if (this.repair?.isUnderWay)
        throw new ExplainedError('A repair is under way. Go on with wait_for_repair, or end it with stop_repair.');
      if (this.verify?.isUnderWay)
        throw new ExplainedError('A verify is under way. Go on with wait_for_verify, or end it with stop_verify.');
      return work();
    });
    this.last = result.catch(() => {});
    return result;
  }
}
