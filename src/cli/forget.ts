import { parseArgs } from 'node:util';
import { Decisions } from '../decisions/decisions.js';
import { DECISIONS_FILE } from '../decisions/decisions-file.js';
import type { Decision, Forgotten } from '../events/decision.js';
import { dropHeals, readHeals } from '../memory/review.js';
import { readMemory, writeMemory } from '../memory/with-memory.js';
import { type Change, changesOf, type FixPlan } from '../patch/fix-plan.js';
import { folderInPatch, toPatch } from '../patch/to-patch.js';
import { ExplainedError } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { groupFindings, hasReplacement } from '../reporter/group-findings.js';
import { entriesOf, forgottenIn, type LogEntry, planOf, wholePlanOf } from '../reporter/log-entry.js';
import { plainLine } from '../reporter/plain-line.js';
import { rebuildReport } from '../reporter/write-report.js';
import type { Command } from './commands.js';
import { lastLog } from './last-log.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP, type ProjectPaths } from './locate-project.js';

export const forget: Command = {
  help: `Usage: playwright-heal forget [<id>...] [options]

Rejects a heal or a proposal: it leaves the memory and the last run's patch, and is not offered again.
The decision is written to ${DECISIONS_FILE}, for you to commit.
An id is that of an edit or a finding, as the report and "playwright-heal history" show them.
With no id, it lists the forgotten heals.

  --undo                 Allow a forgotten heal to be found again
${PROJECT_HELP}

Exits with 0, or 2 if an id has no heal in the memory or the last run. Nothing is changed then.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, undo: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length === 0 && values.undo)
      throw new ExplainedError('name the heal by its id. "npx --no playwright-heal forget" lists the forgotten ones.');
    const project = await locateProject(values);
    const decisions = new Decisions(project.root, project.memoryFile);
    if (positionals.length === 0) {
      list(decisions);
      return 0;
    }
    const log = lastLog(project.reportDir);
    const edits = changesOf({ ...wholePlanOf(log), carried: [] });
    const ids = [...new Set(positionals.flatMap((id) => edits.find((edit) => edit.id === id)?.findingIds ?? id))];
    if (values.undo) allowHeals(ids, decisions);
    else forgetHeals(ids, decisions, project.memoryFile, log);
    console.log(`Commit ${DECISIONS_FILE}, so that CI knows too.`);
    await updateReport(project, log, ids, values.undo === true);
    return 0;
  },
};

const isForgotten = (decision: Decision): decision is Forgotten => decision.decision === 'forget';

const missingIn = (heals: Forgotten[], ids: string[]): string =>
  ids.filter((id) => !heals.some((heal) => heal.id === id)).join(', ');

function list(decisions: Decisions): void {
  const moved = decisions.migrate();
  if (moved > 0) console.log(`Moved ${plural(moved, 'earlier decision')} to ${DECISIONS_FILE}. Commit it.`);
  const heals = decisions.all.filter(isForgotten);
  console.log(heals.length > 0 ? 'Forgotten:' : 'No heal is forgotten.');
  for (const { id, selector, replacement } of heals) console.log(plainLine(`${id}  ${selector} → ${replacement}`));
}

function forgetHeals(ids: string[], decisions: Decisions, memoryFile: string, log: LogEntry[]): void {
  const remembered = readMemory(memoryFile, (database) => ids.flatMap((id) => readHeals(database, id))) ?? [];
  // The run may not have written to this memory, as on a pull request.
  const reported = entriesOf(log, 'finding').flatMap(({ id, finding }) =>
    ids.includes(id) && hasReplacement(finding) && finding.replacement
      ? [{ decision: 'forget', id, selector: finding.selector, replacement: finding.replacement.selector } as const]
      : [],
  );
  const unknown = missingIn([...remembered, ...reported, ...decisions.all.filter(isForgotten)], ids);
  if (unknown)
    throw new ExplainedError(
      `the memory has no heal with the id ${unknown}, and neither has the last run. Only a replaced locator can be forgotten.`,
    );
  decisions.add([...remembered, ...reported]);
  if (remembered.length > 0) {
    writeMemory(memoryFile, (database) => {
      for (const id of ids) dropHeals(database, id);
    });
  }
  console.log(`Forgot ${ids.join(', ')}. That replacement will not be offered again.`);
}

function allowHeals(ids: string[], decisions: Decisions): void {
  const unknown = missingIn(decisions.all.filter(isForgotten), ids);
  if (unknown) throw new ExplainedError(`no heal with the id ${unknown} was forgotten.`);
  decisions.remove((decision) => isForgotten(decision) && ids.includes(decision.id));
  console.log(`${ids.join(', ')} may be healed again.`);
}

async function updateReport(
  { root, reportDir }: ProjectPaths,
  log: LogEntry[],
  ids: string[],
  isUndo: boolean,
): Promise<void> {
  const heals = groupFindings(log).filter(({ finding }) => hasReplacement(finding));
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
