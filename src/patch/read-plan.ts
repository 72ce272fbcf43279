import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { ExplainedError } from '../portable/explained-error.js';
import { EMPTY_PLAN, type FixPlan, PLAN_VERSION } from './fix-plan.js';

const located = {
  id: z.string(),
  file: z.string(),
  line: z.number(),
  tests: z.array(z.looseObject({ file: z.string(), line: z.number(), title: z.string(), project: z.string() })),
};
const edits = z.array(z.object({ start: z.int().check(z.minimum(0)), before: z.string(), after: z.string() }));
const PLAN = z.looseObject({
  fixes: z.array(z.looseObject({ ...located, edits, fileHash: z.string(), otherUsers: z.array(z.unknown()) })),
  suggestions: z.array(z.looseObject({ ...located, text: z.string(), edits: z.optional(edits) })),
  unrepairedTests: z.array(z.string()),
});

/** The last run's plan. A run that had nothing to change may have left only a summary. */
export function readPlan(reportDir: string): FixPlan {
  const path = join(reportDir, 'fixes.json');
  if (!existsSync(path)) {
    if (existsSync(join(reportDir, 'summary.json'))) {
      return EMPTY_PLAN;
    }
    throw new ExplainedError(
      `there is no report in ${reportDir}. Run the tests with the playwright-heal reporter first.`,
    );
  }
  const damaged = new ExplainedError(`${path} is damaged. Run the tests again to write a new one.`);
  let plan: FixPlan | null;
  try {
    plan = JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    throw damaged;
  }
  if (plan && plan.version > PLAN_VERSION) {
    throw new ExplainedError(`${path} was written by a newer playwright-heal. Upgrade, or run the tests again.`);
  }
  if (!plan || !PLAN.safeParse(plan).success) throw damaged;
  return plan;
}
