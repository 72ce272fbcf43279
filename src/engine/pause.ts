export const CHECK_MS = 50; // Between two looks at something that we wait for.
export const LOOK_MS = 2000; // A look that takes longer has met a blocked page, and the step must not wait for it.

// Held from the start, so that a test which fakes Node's timers does not stop ours.
const { setTimeout: start, clearTimeout: stop } = globalThis;

export const now: () => number = performance.now.bind(performance);

export const wallTime: () => number = Date.now;

/** Counted from 1970. */
export const today = (): number => Math.floor(wallTime() / 86_400_000);

export const pause = (ms: number): Promise<void> => new Promise((resolve) => start(resolve, ms));

/** The promise's value, or `undefined` once `ms` have passed. */
export async function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  let timer: ReturnType<typeof start> | undefined;
  try {
    const timeUp = new Promise<undefined>((resolve) => {
      timer = start(() => resolve(undefined), Math.max(0, ms));
    });
    return await Promise.race([promise, timeUp]);
  } finally {
    stop(timer);
  }
}

/** Asks until the answer is yes or `ms` have passed. It asks at least once. */
export async function until(ms: number, ask: () => Promise<boolean> | boolean): Promise<boolean> {
  const end = now() + ms;
  while (!(await ask())) {
    if (now() >= end) return false;
    await pause(CHECK_MS);
  }
  return true;
}
