import { AsyncLocalStorage } from 'node:async_hooks';
import { commandOf } from './api.js';

/** A command that we have passed on to WebdriverIO. The commands that it is made of are no steps of their own. */
export interface OwnCall {
  /** Each of its searches waits for this. WebdriverIO cannot call off a wait, so one that is no longer wanted is held. */
  beforeSearch?(): Promise<void>;
  /** The error of a wait for its element, which has been made already. */
  notFound?: { error: unknown };
}

const ownCalls = new AsyncLocalStorage<OwnCall>();

export const asOwnCall = <Result>(work: () => Result, call: OwnCall = {}): Result => ownCalls.run(call, work);

export const currentOwnCall = (): OwnCall | undefined => ownCalls.getStore();

/** Runs a command as WebdriverIO would without us. */
export const passOn = (subject: object, name: string, args: unknown[], call = currentOwnCall()): Promise<unknown> =>
  // A list of version 10 searches only once it is awaited.
  asOwnCall(async () => await commandOf(subject, name).apply(subject, args), call);
