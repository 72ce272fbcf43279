import { parseArgs } from 'node:util';
import { type History, type LocatorHealth, NO_HISTORY, narrowHistory, readHealth } from '../memory/read-health.js';
import { readMemory } from '../memory/with-memory.js';
import { plural } from '../portable/text.js';
import { plainLine } from '../reporter/plain-line.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';

export const history: Command = {
  help: `Usage: playwright-heal history [text] [options]

Shows each locator's health, the repeat offenders, the flaky tests and each remedy's success rate,
from the memory. With a text, only those whose code or file holds it.

  failing   It was refused, and no test of it has passed since
  degraded  It needs a heal, or draws a warning
  healthy   It works as it is written

  --all                  List the healthy locators too
  --json                 Print everything as JSON, the last runs included
${PROJECT_HELP}

Exits with 0, or 2 if the memory cannot be read.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, all: { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { memoryFile } = await locateProject(values);
    const found = narrowHistory(readMemory(memoryFile, readHealth) ?? NO_HISTORY, positionals.join(' '));
    if (values.json) console.log(JSON.stringify(found, null, 2));
    else if (found.runs.length === 0) console.log(`There is no history in ${memoryFile} yet. Run the tests first.`);
    else console.log(describe(found, Boolean(values.all) || positionals.length > 0).join('\n'));
    return 0;
  },
};

function describe({ locators, repeatOffenders, flaky, remedies }: History, withHealthy: boolean): string[] {
  const counts = ['failing', 'degraded', 'healthy'].map(
    (name) => `${locators.filter(({ health }) => health === name).length} ${name}`,
  );
  const section = (title: string, rows: string[][]): string[] => (rows.length > 0 ? ['', title, ...table(rows)] : []);
  return [
    `Locators: ${counts.join(', ')}`,
    ...table(locators.filter(({ health }) => withHealthy || health !== 'healthy').flatMap(rowsOf)),
    ...section(
      'Repeat offenders',
      repeatOffenders.map(({ id, outcome, runs, streak, place, locator }) => [
        id,
        `${outcome} in ${runs} runs${streak === 0 ? ', now over' : ''}`,
        place,
        locator,
      ]),
    ),
    ...section(
      'Flaky tests',
      flaky.flatMap(({ test, flakes, runs, causes }) => [
        [`${flakes} of ${plural(runs, 'run')}`, test],
        ...causes.map(({ cause, flakes: times }) => ['', `${plural(times, 'time')}: ${cause ?? 'no race was found'}`]),
      ]),
    ),
    ...section(
      'Remedies',
      remedies.map(({ remedy, rate, worked, tries }) => [
        remedy,
        `${Math.round(rate * 100)}%`,
        `worked in ${worked} of ${plural(tries, 'try', 'tries')}`,
      ]),
    ),
  ];
}

function rowsOf({ health, locator, lastSeen, findings }: LocatorHealth): string[][] {
  if (findings.length === 0) return [[health, '', `last used ${lastSeen}`, '', locator]];
  return findings.map(({ id, outcome, streak, place }) => [
    health,
    id,
    `${outcome} for ${plural(streak, 'run')}`,
    place,
    locator,
  ]);
}

function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => plainLine(cell)));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}
