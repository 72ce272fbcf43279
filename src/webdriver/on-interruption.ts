const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Does some synchronous work if the process is about to end early, by a signal or `process.exit`, and then lets it end as
 * it would have. Gives a function that calls this off.
 */
export function onInterruption(work: () => void): () => void {
  const interrupted = (signal: NodeJS.Signals | undefined): void => {
    // The listeners stay meanwhile, since a launcher may pass on a second signal.
    work();
    stop();
    if (signal && process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  const exited = (): void => interrupted(undefined);
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupted);
    process.off('exit', exited);
  };
  for (const signal of SIGNALS) process.prependListener(signal, interrupted);
  process.prependListener('exit', exited);
  return stop;
}
