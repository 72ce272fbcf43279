import { parseArgs } from 'node:util';
import { ExplainedError } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { plainLine } from '../reporter/plain-line.js';
import { readLog } from '../reporter/read-log.js';
import type { Command } from './commands.js';
import { addCases } from './corpus/add-cases.js';
import { readCorpus } from './corpus/read-corpus.js';
import type { Answer } from './corpus/replay.js';
import { findBrowser } from './find-browser.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';

export const corpus: Command = {
  help: `Usage: playwright-heal corpus run <folder> [--json]
       playwright-heal corpus add <folder> [options]

run  Replays saved pages through the matcher, and counts right, wrong and refused.
add  Turns the last run's confirmed heals and refusals into cases. The run needs the option savePages.

  --json                 Print the result as JSON
${PROJECT_HELP}

Exits with 0, with 1 if a case was healed to a wrong element, and with 2 if the corpus cannot be read.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, json: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [verb, dir] = positionals;
    if ((verb !== 'run' && verb !== 'add') || !dir || positionals.length > 2)
      throw new ExplainedError('corpus takes "run" or "add", and one folder.');
    if (verb === 'add') return add((await locateProject(values)).reportDir, dir, values.json);
    const rows = await runAll(dir);
    const answers = rows.flatMap((row) => row.answers);
    console.log(values.json ? JSON.stringify(answers, null, 1) : tabulate(rows));
    return answers.some(({ result }) => result === 'wrong') ? 1 : 0;
  },
};

interface Row {
  name: string;
  answers: Answer[];
}

function add(reportDir: string, dir: string, asJson: boolean | undefined): number {
  const { added, unsaved } = addCases(readLog(reportDir), dir);
  if (added.length === 0 && unsaved > 0)
    throw new ExplainedError('the last run saved no pages. Run it again with HEAL_SAVE_PAGES=1.');
  console.log(asJson ? JSON.stringify({ added, unsaved }) : `${plural(added.length, 'case')} in ${dir}.`);
  return 0;
}

async function runAll(dir: string): Promise<Row[]> {
  const folders = readCorpus(dir);
  const total = folders.reduce((sum, { cases }) => sum + cases.length, 0);
  const [{ chromium }, { replay }] = await Promise.all([import('@playwright/test'), import('./corpus/replay.js')]);
  const browser = await chromium.launch(findBrowser());
  try {
    const context = await browser.newContext({ javaScriptEnabled: false });
    await context.route('**/*', (route) => route.abort());
    const rows: Row[] = [];
    let done = 0;
    for (const saved of folders) {
      const page = await context.newPage();
      const answers: Answer[] = [];
      for await (const answer of replay(page, saved)) {
        answers.push(answer);
        showProgress(++done, total);
      }
      rows.push({ name: saved.name, answers });
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
  }
}

const BAR = 30;

function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const bar = '#'.repeat(Math.round((BAR * done) / total)).padEnd(BAR, '.');
  process.stderr.write(`\r[${bar}] ${done}/${total}${done === total ? '\n' : ''}`);
}

function tabulate(rows: Row[]): string {
  const all = { name: 'all', answers: rows.flatMap(({ answers }) => answers) };
  const width = Math.max(5, ...rows.map(({ name }) => name.length));
  const line = (name: string, cells: (string | number)[]): string =>
    `${plainLine(name).padEnd(width)}${cells.map((cell) => String(cell).padStart(10)).join('')}`;
  const counts = ({ name, answers }: Row): string =>
    line(name, [
      answers.length,
      ...['right', 'wrong', 'refused', undefined].map(
        (result) => answers.filter((answer) => answer.result === result).length,
      ),
    ]);
  const wrong = all.answers
    .filter(({ result }) => result === 'wrong')
    .map(({ id, reason }) => plainLine(`wrong: ${id}: ${reason}`));
  return [
    line('pages', ['cases', 'right', 'wrong', 'refused', 'unscored']),
    ...[...rows, all].map(counts),
    ...wrong,
  ].join('\n');
}
