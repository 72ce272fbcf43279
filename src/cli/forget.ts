import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { allowHeals, forgetHeals } from '../memory/review.js';
import { writeMemory } from '../memory/with-memory.js';
import { toPatch } from '../patch/to-patch.js';
import { ExplainedError } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { planOf } from '../reporter/log-entry.js';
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
    if (!values.undo) await dropFromPatch(project, ids);
    return 0;
  },
};

async function dropFromPatch({ root, reportDir }: ProjectPaths, ids: string[]): Promise<void> {
  if (!existsSync(join(reportDir, 'events.jsonl'))) return;
  const log = readLog(reportDir);
  const before = planOf(log);
  const dropped = before.fixes.filter(({ findingIds }) => findingIds.some((id) => ids.includes(id)));
  const carried = before.carried?.filter(({ findingIds }) => !findingIds.some((id) => ids.includes(id)));
  if (dropped.length === 0 && carried?.length === before.carried?.length) return;
  const plan = {
    ...before,
    carried,
    fixes: before.fixes.filter((fix) => !dropped.includes(fix)),
    unrepairedTests: [
      ...new Set([...before.unrepairedTests, ...dropped.flatMap(({ tests }) => tests.map(({ id }) => id))]),
    ],
  };
  await rebuildReport(reportDir, [...log, { type: 'plan', plan, patch: toPatch(plan, root) }]);
  if (dropped.length === 0) return;
  console.log(
    `Took ${plural(dropped.length, 'fix', 'fixes')} out of the patch. One that you have applied stays in your source.`,
  );
}
