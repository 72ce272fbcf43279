import { parseArgs } from 'node:util';
import { acceptChange, type PendingChange, readPendingChanges } from '../memory/review.js';
import { readMemory, writeMemory } from '../memory/with-memory.js';
import { ExplainedError } from '../portable/errors.js';
import { plainLine } from '../reporter/plain-line.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';

export const accept: Command = {
  help: `Usage: playwright-heal accept [<id>... | --all] [options]

Takes what a warned-of step now finds as its new record, so that the warning stops.
With no id, it lists the changes that wait, and changes nothing.

  --all                  Accept every change that waits
  --json                 Print what was accepted and what waits as JSON
${PROJECT_HELP}

Exits with 0, or 2 if an id has no change that waits. Nothing is changed then.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, all: { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const { values, positionals: ids } = parseArgs({ args, options, allowPositionals: true });
    if (values.all && ids.length > 0) throw new ExplainedError('give either ids or --all, not both.');
    const { memoryFile } = await locateProject(values);
    const pending = readMemory(memoryFile, readPendingChanges) ?? [];
    const unknown = ids.filter((id) => !pending.some((change) => change.id === id));
    if (unknown.length > 0)
      throw new ExplainedError(
        `no change with the id ${unknown.join(', ')} waits. A warning leaves one only if its step found an element, its test passed and the run may write to the memory.`,
      );
    const accepted = pending.filter(({ id }) => values.all || ids.includes(id));
    const waiting = pending.filter((change) => !accepted.includes(change));
    if (accepted.length > 0) {
      writeMemory(memoryFile, (database) => {
        for (const { id } of accepted) acceptChange(database, id);
      });
    }
    const lines = [...describe('Accepted:', accepted), ...describe('Waiting to be accepted:', waiting)];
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
