import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { allowHeals, forgetHeals } from '../memory/review.js';
import { writeMemory } from '../memory/with-memory.js';
import type { Change, FixPlan } from '../patch/fix-plan.js';
import { folderInPatch, toPatch } from '../patch/to-patch.js';
import { ExplainedError } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { groupFindings } from '../reporter/group-findings.js';
import { forgottenIn, planOf, wholePlanOf } from '../reporter/log-entry.js';
import { plainLine } from '../reporter/plain-line.js';
import { readLog } from '../reporter/read-log.js';
import { rebuildReport } from '../reporter/write-report.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP, type ProjectPaths } from './locate-project.js';

export const forget: Command = {
  help: `Usage: playwright-heal forget <id>... [options]

Drops a wrong heal from the memory and from the last run's patch, so that it is not offered again.
"playwright-heal history" and the report show the ids.

  --undo                 Allow a forgotten heal to be found again
${PROJECT_HELP}

Exits with 0, or 2 if an id has no remembered heal. Nothing is changed then.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, undo: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const ids = [...new Set(positionals)];
    if (ids.length === 0)
      throw new ExplainedError('name the heal to forget by its id. "npx playwright-heal history" lists them.');
    const project = await locateProject(values);
    if (!existsSync(project.memoryFile)) throw new ExplainedError(`there is no memory at ${project.memoryFile}.`);
    writeMemory(project.memoryFile, (database) => {
      const unknown = ids.filter((id) => !(values.undo ? allowHeals : forgetHeals)(database, id));
      if (unknown.length === 0) return;
      throw new ExplainedError(
        values.undo
          ? `no heal with the id ${unknown.join(', ')} was forgotten.`
          : `the memory has no heal with the id ${unknown.join(', ')}. It keeps only replaced locators, from passing tests of runs that may write to it.`,
      );
    });
    console.log(
      values.undo
        ? `${ids.join(', ')} may be healed again.`
        : `Forgot ${ids.join(', ')}. That replacement will not be offered again.`,
    );
    await updateReport(project, ids, values.undo === true);
    return 0;
  },
};

async function updateReport({ root, reportDir }: ProjectPaths, ids: string[], isUndo: boolean): Promise<void> {
  if (!existsSync(join(reportDir, 'events.jsonl'))) return;
  const log = readLog(reportDir);
  const heals = groupFindings(log).filter(({ finding }) => finding.outcome === 'healed');
  if (!heals.some(({ id }) => ids.includes(id))) return;
  const findingIds = [...forgottenIn(log).filter((id) => !ids.includes(id)), ...(isUndo ? [] : ids)];
  const plan = without(wholePlanOf(log), findingIds);
  const entry = { type: 'plan', plan, patch: toPatch(plan, root), folder: folderInPatch(root) } as const;
  await rebuildReport(reportDir, [...log, { type: 'forgotten', findingIds }, entry]);

  const dropped = planOf(log).fixes.filter(({ id }) => !plan.fixes.some((fix) => fix.id === id));
  if (dropped.length === 0) return;
  console.log(
    `Took ${plural(dropped.length, 'fix', 'fixes')} out of the patch. One that you have applied stays in your source.`,
  );
  const served = dropped.flatMap((fix) => fix.findingIds).filter((id) => !findingIds.includes(id));
  const neighbours = heals.filter(({ id }) => served.includes(id));
  if (neighbours.length > 0) console.log('These heals shared the edit, and have no fix until the tests run again:');
  for (const { id, location, finding } of neighbours)
    console.log(`  ${id}  ${plainLine(`${location.file}:${location.line}  ${finding.locator}`)}`);
}

/** An edit cannot be made for only some of its heals, and a heal's edits are of use only together. */
function without(plan: FixPlan, findingIds: string[]): FixPlan {
  const unfixed = new Set(findingIds);
  for (const id of unfixed) {
    for (const fix of plan.fixes.filter((each) => each.findingIds.includes(id)))
      for (const other of fix.findingIds) unfixed.add(other);
  }
  const stays = (change: Pick<Change, 'findingIds'>): boolean => !change.findingIds.some((id) => unfixed.has(id));
  const tests = plan.fixes.filter((fix) => !stays(fix)).flatMap((fix) => fix.tests.map(({ id }) => id));
  return {
    ...plan,
    fixes: plan.fixes.filter(stays),
    suggestions: plan.suggestions.filter(stays),
    carried: plan.carried?.filter(stays),
    unrepairedTests: [...new Set([...plan.unrepairedTests, ...tests])],
  };
}
