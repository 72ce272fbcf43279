import { createHash } from 'node:crypto';
import type { Skeleton } from '../dom/facts.js';
import type { SkeletonOffer } from '../dom/skeleton.js';
import type { SkeletonEntry } from '../events/memory-entry.js';
import { isGenerated } from '../match/vocabulary/words.js';
import type { TypedValues } from './privacy/typed-values.js';
import { SKELETON_DIGITS } from './thresholds.js';

/** The skeletons that one test has seen. Each is known by a digest of its content, so tests share them in the memory. */
export class Skeletons {
  /** The id of the one that was sent last, which its page need not send again. */
  latest: number | undefined;
  private readonly digests = new Map<number, string>();
  private readonly unsent = new Map<string, Skeleton>();

  constructor(private readonly typed: TypedValues) {}

  /** Gives the digest of what a page has sent, now or before. */
  receive({ id, nodes }: SkeletonOffer): string | undefined {
    if (nodes) {
      const lasting = keepNames(nodes, (name) => !isGenerated(name));
      const digest = createHash('sha256').update(JSON.stringify(lasting)).digest('base64url').slice(0, SKELETON_DIGITS);
      this.unsent.set(digest, lasting);
      this.digests.set(id, digest);
      this.latest = id;
    }
    return this.digests.get(id);
  }

  /** For the memory, without the names that hold what the test has typed by now. */
  take(): SkeletonEntry[] {
    const entries = Array.from(this.unsent, ([digest, nodes]) => ({
      digest,
      body: JSON.stringify(keepNames(nodes, (name) => this.typed.hide(name) === name)),
    }));
    this.unsent.clear();
    return entries;
  }
}

/** Leaves out some ids, classes and test ids. A page repeats its names, so each is judged once. */
function keepNames(nodes: Skeleton, keeps: (name: string) => boolean): Skeleton {
  const lists = new Map(nodes.map(([, names]) => [names, names.split(' ')]));
  const dropped = new Set(
    [...new Set([...lists.values()].flat())].filter((name) => /^[#.@]/.test(name) && !keeps(name.slice(1))),
  );
  const kept = (names: string): string => (lists.get(names) ?? []).filter((name) => !dropped.has(name)).join(' ');
  return dropped.size === 0 ? nodes : nodes.map(([depth, names, words, keys]) => [depth, kept(names), words, keys]);
}
