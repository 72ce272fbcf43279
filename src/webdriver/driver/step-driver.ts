import type { Driver } from '../../driver/driver.js';

/** A driver that shares its connection with the test, and so uses it only while a step runs. */
export interface StepDriver extends Driver {
  /** Its page may have had requests and errors that it has not seen. */
  readonly lacksBidi: boolean;
  /** The time of the commands that the test would not have sent without us. */
  readonly addedMs: number;
  during<Result>(step: () => Promise<Result>): Promise<Result>;
}

/** What such a driver needs of its test. */
export interface DriverHost {
  hasEnded(): boolean;
  onBroken(error: unknown): void;
}
