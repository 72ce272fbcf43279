import type { WholePage } from './facts.js';
import { PageReader } from './page-reader.js';
import { wholeSkeleton } from './skeleton.js';
import type { Snapshot } from './snapshot.js';
import { SnapshotTree } from './snapshot-tree.js';

/** Works out the facts of every element in a snapshot. */
export function readSnapshot(snapshot: Snapshot): WholePage {
  const tree = new SnapshotTree(snapshot);
  const listed = tree.elements.filter((element) => !element.is('unlisted'));
  return { ...new PageReader(tree).survey(listed), ...wholeSkeleton(tree) };
}
