import type { SourceLocation } from '../events/link.js';
import type { Occurrence, PlanInput } from './fix-plan.js';

const isSame = (a: SourceLocation, b: SourceLocation): boolean =>
  a.file === b.file && a.line === b.line && a.column === b.column;

/** Whether a step has gone through a call, in a test that got to its end, with no need of what this finding suggests. */
export function isSharedSite(
  { uses, findings }: Pick<PlanInput, 'uses' | 'findings'>,
  site: SourceLocation,
  { finding }: Occurrence,
): boolean {
  const suggestion = JSON.stringify(finding.suggestion);
  const alike = findings.filter(
    (other) =>
      JSON.stringify(other.finding.suggestion) === suggestion &&
      other.finding.stack.some((frame) => isSame(frame, site)),
  );
  const failed = findings.flatMap((other) => (other.finding.outcome === 'refused' ? other.tests : []));
  return uses.some(({ use, tests }) => {
    if (!use.sites.some((other) => isSame(other, site))) return false;
    // A caller's other steps go through it too, and only its test matters then.
    const isOwnCall = isSame(site, finding.stack[0] as SourceLocation);
    const needing = alike.flatMap((other) => (isOwnCall && other.finding.selector !== use.selector ? [] : other.tests));
    return tests.some(({ id }) => ![...needing, ...failed].some((test) => test.id === id));
  });
}
