/** How soon a run notices that the command which started it has gone. */
const ORPHAN_MS = 500;

/** A command that is killed cannot stop its run, so the run stops itself once it has another parent. */
export function stopIfOrphaned(): void {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGINT');
  }, ORPHAN_MS).unref();
}
