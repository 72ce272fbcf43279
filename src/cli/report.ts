import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { describeRun } from '../reporter/describe-run.js';
import { readLog } from '../reporter/read-log.js';
import { rebuildReport } from '../reporter/write-report.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';

export const report: Command = {
  help: `Usage: playwright-heal report [options]

Rebuilds summary.json, fixes.json, heal.patch and index.html from events.jsonl, and opens the report.
The log of a run that was killed gives a report of what it got through.

  --no-open              Do not open a browser. None is opened in CI or without a terminal
  --json                 Print the summary as JSON, and open nothing
${PROJECT_HELP}

Exits with 0, or 2 if there is no log to read.`,

  async run(args) {
    const options = { ...PROJECT_FLAGS, 'no-open': { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const { values } = parseArgs({ args, options });
    const { reportDir } = await locateProject(values);
    const summary = await rebuildReport(reportDir, readLog(reportDir));
    const url = pathToFileURL(join(reportDir, 'index.html')).href;
    console.log(
      values.json ? JSON.stringify(summary, null, 2) : [...describeRun(summary), `Report: ${url}`].join('\n'),
    );
    if (!values.json && !values['no-open'] && process.stdout.isTTY && !process.env.CI) open(url);
    return 0;
  },
};

function open(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };
  spawn(openers[process.platform] ?? 'xdg-open', [url], { detached: true, stdio: 'ignore' })
    .on('error', () => console.log('No browser could be started. Open that address in one.'))
    .unref();
}
