import type { Change, FixPlan, SuggestedFix } from './fix-plan.js';

/** The fixes and the suggestions that can be applied, to one file or to any. */
export function changesOf(plan: FixPlan, file?: string): Change[] {
  const changes = [...plan.fixes, ...plan.suggestions.filter(hasEdits)];
  return changes.filter((change) => file === undefined || change.file === file);
}

function hasEdits(suggestion: SuggestedFix): suggestion is SuggestedFix & Change {
  return suggestion.edits !== undefined;
}
