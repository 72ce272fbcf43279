import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ExplainedError } from '../portable/errors.js';
import { plural } from '../portable/text.js';
import { plainLine } from '../reporter/plain-line.js';
import type { Command } from './commands.js';
import { type LearnResult, learnFrom } from './learn/learn-from.js';
import { listSuite } from './learn/list-suite.js';
import { findConfig, PROJECT_FLAGS } from './locate-project.js';
import { TESTS_SHOWN } from './repair/describe-result.js';

export const learn: Command = {
  help: `Usage: playwright-heal learn <file or folder>... [options]

Builds records from the traces of passed tests, for a suite that broke before it had a green run with the plugin.
It takes trace.zip files, test-results folders, HTML reports, blob reports, and zips of these.
No script of a traced page runs, and no request leaves the machine.

  --project <name>     The Playwright project of the traces that do not tell theirs
  --replace            Also replace the records that the memory has already
  --json               Print the result as JSON
  -c, --config <path>  The Playwright config or its folder; by default the nearest one

Exits with 0, or 2 if no trace gave a record. A trace that cannot be used is skipped with its reason.`,

  async run(args) {
    const own = { project: { type: 'string' }, replace: { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const options = { config: PROJECT_FLAGS.config, ...own };
    const { values, positionals: paths } = parseArgs({ args, options, allowPositionals: true });
    if (paths.length === 0) throw new ExplainedError('name the traces to learn from, as in "learn test-results".');
    const missing = paths.find((path) => !existsSync(path));
    if (missing !== undefined) throw new ExplainedError(`there is no file or folder ${missing}.`);
    const configFile = findConfig(values.config);
    if (!configFile) throw new ExplainedError('there is no playwright.config here or above. Name yours with --config.');
    const projects = await listSuite(configFile);
    if (values.project !== undefined && !projects.some(({ name }) => name === values.project))
      throw new ExplainedError(
        `--project is ${values.project}, but the config has no project of that name with tests.`,
      );

    const result = await learnFrom(paths, projects, { ...values, onTrace: showProgress }).finally(() =>
      showProgress(''),
    );
    console.log(values.json ? JSON.stringify(result, null, 2) : describe(result));
    return result.tests > 0 ? 0 : 2;
  },
};

function showProgress(place: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${plainLine(place).slice(1 - process.stderr.columns)}`);
}

function describe({ tests, records, kept, unseen, skipped }: LearnResult): string {
  const skips = [...new Set(skipped.map(({ reason }) => reason))].flatMap((reason) => {
    const traces = skipped.filter((skip) => skip.reason === reason).map(({ trace }) => `  ${plainLine(trace)}`);
    const more = traces.length > TESTS_SHOWN ? [`  and ${traces.length - TESTS_SHOWN} more`] : [];
    return [`Skipped, because ${plainLine(reason)}:`, ...traces.slice(0, TESTS_SHOWN), ...more];
  });
  const lines = [
    ...skips,
    tests > 0 ? `Learnt ${plural(records, 'record')} from ${plural(tests, 'test')}.` : 'Nothing could be learnt.',
    kept > 0 && `Kept ${plural(kept, 'record')} that the memory had already. --replace takes the traces' instead.`,
    unseen > 0 && `Left out ${plural(unseen, 'step')} whose element no snapshot shows.`,
  ];
  return lines.filter(Boolean).join('\n');
}
