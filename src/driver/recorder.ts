import { LIMITS } from '../portable/limits.js';
import { hash } from '../portable/text.js';
import { captureOf } from '../snapshot/capture.js';
import type { Capture } from '../snapshot/facts.js';
import { fingerprintOf } from '../snapshot/fingerprint.js';
import { PageReader } from '../snapshot/page-reader.js';
import { isStoredAs, skeletonAround } from '../snapshot/skeleton.js';
import type { Tree, TreeElement } from '../snapshot/tree.js';
import type { Look, LookRequest, SkeletonOffer } from './look.js';

interface Latest extends Required<SkeletonOffer> {
  /** The index of each element's node, by its ref. */
  indexes: Map<number, number>;
  /** How many elements the page had. */
  size: number;
}

/** Answers a driver's `look` from a tree. One serves a whole document, so that its steps can share a skeleton. */
export class Recorder {
  private latest: Latest | undefined;

  /** Skeletons are numbered from `firstId`, which should tell this document from others. */
  constructor(private readonly firstId: number) {}

  /** `matches` may be only the first of the `count` that the selector found. */
  look(tree: Tree, matches: TreeElement[], request: LookRequest, count: number = matches.length): Look {
    const [first, ...others] = matches.slice(0, request.list ? LIMITS.listItems : 1);
    if (!first) return { count: 0, visible: false, fingerprint: '' };
    const reader = new PageReader(tree);
    let fingerprint = fingerprintOf(reader, first);
    if (request.list) fingerprint += `+${hash(JSON.stringify([count, [first, ...others].map(reader.texts.textOf)]))}`;
    const look: Look = { count, ref: first.ref, visible: !first.is('invisible'), fingerprint };
    if (request.unless === undefined || request.unless === fingerprint) return look;
    const captured = captureOf(reader, [first, ...others], request.list ? count : 1);
    const { id, nodes, texts, indexes } = this.skeletonFor(tree, first);
    const capture: Capture = { ...captured, nodes: captured.elements.map(({ ref }) => indexes.get(ref) ?? -1) };
    return { ...look, capture, skeleton: id === request.skeleton ? { id } : { id, nodes, texts } };
  }

  private skeletonFor(tree: Tree, target: TreeElement): Latest {
    const { latest } = this;
    const size = tree.count();
    const node = latest?.nodes[latest.indexes.get(target.ref) ?? -1];
    if (latest?.size === size && node && isStoredAs(target, node)) return latest;
    const { skeleton, refs, texts } = skeletonAround(tree, target);
    const indexes = new Map(refs.map((ref, index) => [ref, index]));
    this.latest = { id: (latest?.id ?? this.firstId) + 1, nodes: skeleton, texts, indexes, size };
    return this.latest;
  }
}
