import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { ExplainedError, unlessThrown } from '../portable/errors.js';
import { type Change, changesOf, EMPTY_PLAN, type FixPlan, PLAN_VERSION } from './fix-plan.js';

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
  carried: z.optional(
    z.array(
      z.looseObject({
        ...located,
        edits,
        fileHash: z.string(),
        renames: z.array(z.looseObject({ from: z.string(), to: z.string() })),
        steps: z.array(z.looseObject({ file: z.string(), line: z.number(), endLine: z.number() })),
        words: z.array(z.string()),
        testFiles: z.array(z.string()),
        projects: z.array(z.string()),
      }),
    ),
  ),
  unrepairedTests: z.array(z.string()),
});

/** The last run's plan. A run that had nothing to change may have left only a summary. */
export function readPlan(reportDir: string): FixPlan {
  const path = join(reportDir, 'fixes.json');
  if (!existsSync(path)) {
    if (existsSync(join(reportDir, 'summary.json'))) return EMPTY_PLAN;
    throw new ExplainedError(
      `there is no report in ${reportDir}. Run the tests with the playwright-heal reporter, or its plugin for Mocha or WebdriverIO, first.`,
    );
  }
  const damaged = new ExplainedError(`${path} is damaged. Run the tests again to write a new one.`);
  const plan = unlessThrown((): FixPlan | null => JSON.parse(readFileSync(path, 'utf8')));
  if (plan && plan.version > PLAN_VERSION)
    throw new ExplainedError(`${path} was written by a newer playwright-heal. Upgrade, or run the tests again.`);
  if (!plan || !PLAN.safeParse(plan).success) throw damaged;
  return plan;
}

export interface Wanted {
  /** Ids of fixes, suggestions or findings, files, or `file:line`. Without it, every fix. */
  only?: string[] | undefined;
  /** Also every suggestion that has edits, except proposals. */
  suggestions?: boolean | undefined;
}

/** Only `verify` may ask for the carried edits. */
export function pickChanges(plan: FixPlan, { only, suggestions, carried }: Wanted & { carried?: boolean }): Change[] {
  const unproven: Change[] = plan.carried ?? [];
  const all = changesOf(plan).filter((change) => carried || !unproven.includes(change));
  const isProposal = ({ id }: Change): boolean =>
    plan.suggestions.some((next) => next.id === id && next.kind === 'proposal');
  const usual = [...plan.fixes, ...(carried ? unproven : [])];
  const offered = suggestions ? all.filter((change) => !isProposal(change)) : usual;
  if (!only) return offered;
  const picked = only.flatMap((name) => {
    const place = name.replaceAll('\\', '/').replace(/^\.\//, '');
    const isMeant = ({ findingIds, file, line }: Change): boolean =>
      findingIds.includes(name) || place === file || place === `${file}:${line}`;
    const isNamed = (change: Change): boolean =>
      change.id === name || (isProposal(change) && change.findingIds.includes(name));
    const meant = [...all.filter(isNamed), ...offered.filter(isMeant)];
    if (meant.length > 0) return meant;
    if (unproven.some((change) => isNamed(change) || isMeant(change)))
      throw new ExplainedError(`${name} is a rename that no test has proven. Take it with verify.`);
    const advice = plan.suggestions.find(({ id }) => id === name);
    if (advice)
      throw new ExplainedError(`${name} has to be done by hand, at ${advice.file}:${advice.line}: ${advice.text}`);
    const known = all.map(({ id, file, line }) => `\n  ${id}  ${file}:${line}`).join('');
    throw new ExplainedError(`no fix is called "${name}". The last run has${known ? `:${known}` : ' none.'}`);
  });
  return all.filter((change) => picked.includes(change));
}
