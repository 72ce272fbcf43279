import { createHash } from 'node:crypto';
import type { SkeletonOffer } from '../driver/look.js';
import type { SkeletonEntry } from '../events/memory-entry.js';
import { isGenerated } from '../match/text/words.js';
import type { Skeleton } from '../snapshot/facts.js';
import type { TypedValues } from './privacy/typed-values.js';

const SKELETON_DIGITS = 12; // 72 bits, so that no two skeletons of a memory share a digest.

/** The skeletons that one test has seen. Each is known by a digest of its content, so tests share them in the memory. */
export class Skeletons {
  /** The id of the one that was sent last, which its page need not send again. */
  latest: number | undefined;
  private readonly digests = new Map<number, string>();
  private readonly drafts = new Map<string, { nodes: Skeleton; texts: SkeletonOffer['texts'] }>();
  private readonly finished = new Map<string, string>();
  private readonly unsent = new Map<string, string>();

  constructor(private readonly typed: TypedValues) {}

  /** Gives the digest of what a page has sent, now or before. It is a draft's, until `finish` has had it. */
  receive({ id, nodes, texts }: SkeletonOffer): string | undefined {
    if (nodes) {
      const lasting = keepNames(nodes, (name) => !isGenerated(name));
      const digest = digestOf(JSON.stringify(lasting));
      if (!this.finished.has(digest)) this.drafts.set(digest, { nodes: lasting, texts });
      this.digests.set(id, digest);
      this.latest = id;
    }
    return this.digests.get(id);
  }

  /** Takes out of a draft what is hidden by now. It gets a new digest, since the old one would give a code away. */
  finish(draft: string): string | undefined {
    const { nodes, texts = [] } = this.drafts.get(draft) ?? {};
    if (!nodes) return this.finished.get(draft);
    const codes = new Set(texts.filter(([, text]) => this.typed.holdsCode(text)).map(([word]) => word));
    const hide = (words: string): string => words.replace(/\S+/g, (word) => (codes.has(word) ? '?' : word));
    const kept = keepNames(nodes, this.typed.isWritable);
    const body = JSON.stringify(kept.map(([depth, names, words, keys]) => [depth, names, hide(words), keys]));
    const digest = digestOf(body);
    this.drafts.delete(draft);
    this.finished.set(draft, digest);
    this.unsent.set(digest, body);
    return digest;
  }

  /** For the memory. */
  take(): SkeletonEntry[] {
    for (const draft of [...this.drafts.keys()]) this.finish(draft);
    const entries = Array.from(this.unsent, ([digest, body]) => ({ digest, body }));
    this.unsent.clear();
    return entries;
  }
}

const digestOf = (json: string): string =>
  createHash('sha256').update(json).digest('base64url').slice(0, SKELETON_DIGITS);

/** Leaves out some ids, classes and test ids. A page repeats its names, so each is judged once. */
function keepNames(nodes: Skeleton, keeps: (name: string) => boolean): Skeleton {
  const lists = new Map(nodes.map(([, names]) => [names, names.split(' ')]));
  const dropped = new Set(
    [...new Set([...lists.values()].flat())].filter((name) => /^[#.@]/.test(name) && !keeps(name.slice(1))),
  );
  const kept = (names: string): string => (lists.get(names) ?? []).filter((name) => !dropped.has(name)).join(' ');
  return dropped.size === 0 ? nodes : nodes.map(([depth, names, words, keys]) => [depth, kept(names), words, keys]);
}
