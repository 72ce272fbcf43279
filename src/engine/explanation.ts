import type { Diagnosis } from '../events/finding.js';

export type Explained = Pick<Diagnosis, 'explanation' | 'reason'>;

type Line = string | false | undefined;

/** What to do next, where nothing more is known. */
export const ADVICE = {
  fault: 'This looks like a bug in the app, so fix it there.',
  change: 'If that is meant, update the test or let "playwright-heal repair" try. If not, it is a bug in the app.',
  noRecord:
    'To get a record, run the test once against the last green commit or a deployed address, or give a passed trace to "playwright-heal learn".',
  unknown: "The test runner's own error and trace show more.",
};

/** A diagnosis in its three parts, and as one text. */
export function explain(change: string, lines: Line[], advice: string): Explained {
  const evidence = [...new Set(lines)].filter((line): line is string => Boolean(line) && line !== change);
  return { explanation: { change, evidence, advice }, reason: [change, ...evidence, advice].join(' ') };
}
