import { AsyncLocalStorage } from 'node:async_hooks';

const optedOut = new AsyncLocalStorage<true>();

/** Runs a block as it would run without us: nothing in it is healed, diagnosed or recorded. */
export function withoutHealing<Result>(block: () => Result): Result {
  return optedOut.run(true, block);
}

export const isOptedOut = (): boolean => optedOut.getStore() === true;
