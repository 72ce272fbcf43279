import { addTo } from '../portable/add-to.js';
import { anyOverlap } from './apply-edits.js';
import type { Change, Edit } from './fix-plan.js';

/** Whether all these changes can be written. One that is given twice counts once. */
export function fitTogether(changes: Change[]): boolean {
  const byFile = new Map<string, Edit[]>();
  for (const { file, edits } of distinctChanges(changes)) for (const edit of edits) addTo(byFile, file, edit);
  return ![...byFile.values()].some(anyOverlap);
}

export const distinctChanges = (changes: Change[]): Change[] => [
  ...new Map(changes.map((change) => [change.id, change])).values(),
];
