import type { FullConfig } from '@playwright/test/reporter';
import { resolveSettings } from '../config/resolve-settings.js';
import type { SharedSettings } from '../events/worker-event.js';
import { unlessThrown } from '../portable/errors.js';

type Memory = SharedSettings['memory'];

/** Gives what this reporter may do with the memory of a test that ran with a setting. */
export function memoryAccess(config: FullConfig, root: string, isMerge: boolean): (sent: Memory) => Memory {
  // The merge writes it for all shards. Each would also change it under those that start later.
  if (!isMerge && config.shard && config.reporter.some(([name]) => name === 'blob')) return () => 'read-only';
  if (!isMerge) return (sent) => sent;
  // The job that merges may know of a pull request, or be told to leave the memory alone, even if the shards were not.
  const here = (memory: Memory): Memory =>
    unlessThrown(() => resolveSettings({ memory }, root).settings.memory) ?? memory;
  const access = { auto: here('auto'), 'read-write': here('read-write'), 'read-only': 'read-only' } as const;
  return (sent) => access[sent];
}
