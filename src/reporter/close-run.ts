import { explainUnknown } from '../config/explain-unknown.js';
import { describeNextSteps, type Repairs } from './describe-next-steps.js';
import { describeRun } from './describe-run.js';
import { type Ending, finishRun } from './finish-run.js';
import { tellGitHub } from './github/tell-github.js';
import type { Run } from './run.js';
import type { Summary } from './summary.js';

/** Writes the report, and gives the lines for the terminal. `unknown` are misspelt options; `notes` follow the findings. */
export async function closeRun(
  run: Run,
  ending: Ending,
  { unknown, repairs }: { unknown: string[]; repairs: Repairs },
  notes: (summary: Summary) => string[],
): Promise<string[]> {
  const summary = await finishRun(run, ending);
  const { top } = await run.checkout;
  const hints = await Promise.all(unknown.map(explainUnknown));
  tellGitHub(run.log.entries, summary, run.root, top);
  return [
    ...hints.map((hint) => `playwright-heal: ${hint}`),
    ...describeRun(summary),
    ...notes(summary),
    ...describeNextSteps(summary, run.folder, top, repairs),
  ];
}
