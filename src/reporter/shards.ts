import { createHash } from 'node:crypto';
import type { FullConfig, FullResult, TestCase } from '@playwright/test/reporter';
import { groupBy } from './group-findings.js';

interface Blob {
  current: number;
  total: number;
  /** A digest of its tests, the same for a shard that was run again. One that ran none has no digest. */
  tests?: string;
}

/** The blob reports of a merge. Playwright notes its shard in each, even if no test or no step ran there. */
export class Shards {
  readonly #blobs: Blob[] = [];
  readonly #cutShort = new Set<string>();
  #config: FullConfig | undefined;
  #tests = new Set<string>();

  begin(config: FullConfig): void {
    this.#config = config;
    this.#tests = new Set();
  }

  add(test: TestCase): void {
    if (this.#config?.shard) this.#tests.add(JSON.stringify([this.#config.tags, test.titlePath()]));
  }

  /** The status of the whole merge is `failed` if any shard's is, which hides one that did not run to its end. */
  end({ status }: FullResult): void {
    const shard = this.#config?.shard;
    const name = shard ? `Shard ${shard.current}/${shard.total}` : 'One of the merged runs';
    if (status === 'interrupted') this.#cutShort.add(`${name} was interrupted.`);
    if (status === 'timedout') this.#cutShort.add(`${name} hit its global timeout.`);
    if (!shard) return;
    const digest = [...this.#tests].sort().reduce((hash, test) => hash.update(test), createHash('sha256'));
    this.#blobs.push({ ...shard, ...(this.#tests.size > 0 && { tests: digest.digest('hex') }) });
  }

  /** Why the merge does not hold the whole run, or `undefined` if it does. */
  get gaps(): string | undefined {
    const missing = groupBy(this.#blobs, ({ total }) => String(total)).flatMap(missingFrom);
    const lack =
      missing.length > 0 ? [`The merge lacks ${missing.length > 1 ? 'shards' : 'shard'} ${missing.join(', ')}.`] : [];
    return [...lack, ...this.#cutShort].join(' ') || undefined;
  }
}

/** Several projects or environments may each be split in the same way. Every number must then come as often. */
function missingFrom(blobs: [Blob, ...Blob[]]): string[] {
  const [{ total }] = blobs;
  const shards = Array.from({ length: total }, (_, index) => {
    const own = blobs.filter(({ current }) => current === index + 1);
    const distinct = new Set(own.flatMap(({ tests }) => tests ?? [])).size;
    return { name: `${index + 1}/${total}`, distinct, empty: own.filter(({ tests }) => !tests).length };
  });
  const sets = Math.max(1, ...shards.map(({ distinct }) => distinct));
  return shards
    .filter(({ distinct, empty }) => distinct + empty < sets)
    .map(({ name, distinct, empty }) => (sets > 1 ? `${name} (in ${sets - distinct - empty} of ${sets} sets)` : name));
}
