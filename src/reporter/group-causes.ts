import type { RootCause } from '../events/finding.js';
import { compare, distinctTests, type FindingGroup, groupBy } from './group-findings.js';
import type { Sighting } from './log-entry.js';

export interface CauseGroup {
  cause: RootCause;
  findings: string[];
  tests: number;
}

/** The run's refusals by root cause, the one that fails most tests first. */
export function groupCauses(groups: FindingGroup[]): CauseGroup[] {
  const refusals = groups.flatMap(({ finding, sightings }) => (finding.outcome === 'refused' ? sightings : []));
  return groupBy(refusals, (sighting) => causeOf(sighting).key)
    .map((sightings): CauseGroup => {
      const causes = sightings.map(causeOf);
      return {
        cause: {
          ...causeOf(sightings[0]),
          staleTokens: [...new Set(causes.flatMap(({ staleTokens }) => staleTokens))],
          lastGreenCommit: causes.find(({ lastGreenCommit }) => lastGreenCommit)?.lastGreenCommit,
          modelNote: causes.find(({ modelNote }) => modelNote)?.modelNote,
        },
        findings: [...new Set(sightings.map(({ id }) => id))],
        tests: distinctTests(sightings).length,
      };
    })
    .sort((a, b) => b.tests - a.tests || compare(a.cause.key, b.cause.key));
}

export const causeOf = ({ id, finding }: Pick<Sighting, 'id' | 'finding'>): RootCause =>
  finding.cause ?? { key: id, summary: finding.reason, evidence: [], staleTokens: [] };
