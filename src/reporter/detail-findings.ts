import type { Alternative, Comparison, EffectChange, RemedyNote, Screenshot, Suggestion } from '../events/finding.js';
import type { Fix, SuggestedFix } from '../patch/fix-plan.js';
import { addTo } from '../portable/add-to.js';
import { groupFindings } from './group-findings.js';
import { type LogEntry, planOf } from './log-entry.js';
import { subjectOf } from './screenshot-budget.js';
import type { Summary, SummaryFinding } from './summary.js';

/** A finding of the summary, with all that a person or an agent needs to judge it. */
export interface DetailedFinding extends SummaryFinding {
  action: string;
  page: string;
  comparison?: Comparison;
  picture?: Screenshot;
  alternatives: Alternative[];
  suggestion?: Suggestion;
  effects?: EffectChange | undefined;
  trail: RemedyNote[];
  fixes: (Pick<Fix, 'id' | 'file' | 'line' | 'hunk' | 'scope' | 'otherUsers' | 'brittle'> & { tests: number })[];
  advice: Pick<SuggestedFix, 'id' | 'text' | 'hunk' | 'file' | 'line'>[];
}

/** `summary` must be that of `log`. */
export function detailFindings(log: LogEntry[], summary: Summary): DetailedFinding[] {
  const groups = groupFindings(log);
  const plan = planOf(log);
  const fixes = byFinding(plan.fixes);
  const suggestions = byFinding(plan.suggestions);
  return summary.findings.flatMap((brief, index) => {
    const group = groups[index];
    if (!group) return [];
    const { action, page, comparison, replacement, suggestion, effects, trail } = group.finding;
    const alike = group.occurrences
      .map(({ finding }) => finding)
      .filter((each) => subjectOf(each) === subjectOf(group.finding));
    const recordedPicture = alike.find((each) => each.comparison?.recordedPicture)?.comparison?.recordedPicture;
    return {
      ...brief,
      action,
      page,
      comparison: comparison && { ...comparison, recordedPicture },
      picture: alike.find(({ picture }) => picture)?.picture,
      alternatives: replacement?.alternatives ?? [],
      suggestion,
      effects,
      trail,
      fixes: ((brief.outcome === 'healed' && fixes.get(brief.id)) || []).map(
        ({ id, file, line, hunk, scope, otherUsers, brittle, tests }) => ({
          id,
          file,
          line,
          hunk,
          scope,
          otherUsers,
          brittle,
          tests: tests.length,
        }),
      ),
      advice: (suggestions.get(brief.id) ?? []).map(({ id, text, hunk, file, line }) => ({
        id,
        text,
        hunk,
        file,
        line,
      })),
    };
  });
}

function byFinding<Kind extends { findingIds: string[] }>(changes: Kind[]): Map<string, Kind[]> {
  const found = new Map<string, Kind[]>();
  for (const change of changes) for (const id of change.findingIds) addTo(found, id, change);
  return found;
}
