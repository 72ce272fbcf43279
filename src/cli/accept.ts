import { parseArgs } from 'node:util';
import { Decisions } from '../decisions/decisions.js';
import { DECISIONS_FILE } from '../decisions/decisions-file.js';
import { acceptChange, type PendingChange } from '../memory/review.js';
import { writeMemory } from '../memory/with-memory.js';
import { ExplainedError } from '../portable/errors.js';
import { plainLine } from '../reporter/plain-line.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';
import { waitingChanges } from './waiting-changes.js';

export const accept: Command = {
  help: `Usage: playwright-heal accept [<id>... | --all] [options]

Takes what a warned-of step now finds as its new record, so that the warning stops.
The decision is written to ${DECISIONS_FILE}, for you to commit.
With no id, it lists the changes that wait, and changes nothing.

  --all                  Accept every change that waits
  --json                 Print what was accepted and what waits as JSON
${PROJECT_HELP}

Exits with 0, or 2 if an id has no change that waits. Nothing is changed then.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, all: { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const { values, positionals: ids } = parseArgs({ args, options, allowPositionals: true });
    if (values.all && ids.length > 0) throw new ExplainedError('give either ids or --all, not both.');
    const project = await locateProject(values);
    const decisions = new Decisions(project.root, project.memoryFile);
    const pending = waitingChanges(project, decisions.all);
    const unknown = ids.filter((id) => !pending.some(({ change }) => change.id === id));
    if (unknown.length > 0)
      throw new ExplainedError(
        `no change with the id ${unknown.join(', ')} waits, in the memory or in the last run. A warning leaves one only if its step found an element and its test passed.`,
      );
    const chosen = pending.filter(({ change }) => values.all || ids.includes(change.id));
    if (chosen.length > 0) decisions.add(chosen.flatMap((each) => each.decisions));
    if (chosen.some(({ isInMemory }) => isInMemory)) {
      writeMemory(project.memoryFile, (database) => {
        for (const { change } of chosen) acceptChange(database, change.id);
      });
    }
    const accepted = chosen.map(({ change }) => change);
    const waiting = pending.map(({ change }) => change).filter((change) => !accepted.includes(change));
    const lines = [...describe('Accepted:', accepted), ...describe('Waiting to be accepted:', waiting)];
    if (accepted.length > 0) lines.push(`Commit ${DECISIONS_FILE}, so that CI knows too.`);
    console.log(
      values.json
        ? JSON.stringify({ accepted, waiting }, null, 2)
        : lines.join('\n') || 'No change waits to be accepted.',
    );
    return 0;
  },
};

function describe(title: string, changes: PendingChange[]): string[] {
  const lines = changes.map(
    ({ id, place, locator, reason }) => `  ${id}  ${plainLine(`${place}  ${locator}`)}\n    ${plainLine(reason)}`,
  );
  return lines.length > 0 ? [title, ...lines] : [];
}
