import { parseArgs } from 'node:util';
import type { Change } from '../patch/fix-plan.js';
import { applyFixes } from '../repair/write/apply-fixes.js';
import { describeCarried } from '../reporter/describe-carried.js';
import type { Command } from './commands.js';
import { locateProject, PROJECT_FLAGS, PROJECT_HELP } from './locate-project.js';
import { Questions } from './questions.js';
import { hasColour, printable, showChange } from './show-change.js';

export const apply: Command = {
  help: `Usage: playwright-heal apply [fix...] [options]

Shows each fix of the last run, asks, and writes those that you accept.
Name fixes by id, finding id, file or file:line; a suggestion is taken by its id.

  -y, --yes              Do not ask
  --dry-run              Show the fixes and write nothing
  --suggestions          Offer the suggestions too: overlay handlers, timeouts, expected texts
  --allow-dirty          Also write to files with uncommitted changes
${PROJECT_HELP}`,
  run,
};

async function run(args: string[]): Promise<number> {
  const [flag, yes] = [{ type: 'boolean' }, { type: 'boolean', short: 'y' }] as const;
  const options = { ...PROJECT_FLAGS, yes, 'dry-run': flag, suggestions: flag, 'allow-dirty': flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { root, reportDir } = await locateProject(values);
  const dryRun = values['dry-run'];
  const questions = values.yes || dryRun ? undefined : new Questions(process.stdout);
  async function confirm(change: Change): Promise<boolean> {
    console.log(`${showChange(change, hasColour())}\n`);
    return !questions || /^y(es)?$/i.test(await questions.ask('Apply this? [y/N] '));
  }

  try {
    const only = positionals.length > 0 ? positionals : undefined;
    const { suggestions, 'allow-dirty': allowDirty } = values;
    const result = await applyFixes({ root, reportDir, only, suggestions, dryRun, allowDirty, confirm });
    for (const { id, file, line, text, edits } of result.suggestions) {
      const offer = edits ? ` To take it: playwright-heal apply ${id}` : '';
      console.log(printable(`Suggestion for ${file}:${line}: ${text}${offer}`));
    }
    for (const line of describeCarried(result.carried)) console.log(line);
    const counts = Object.entries({
      [dryRun ? 'would be applied' : 'applied']: result.applied.length,
      declined: result.declined.length,
      'already applied': result.alreadyApplied.length,
    }).flatMap(([what, count]) => (count > 0 ? [`${count} ${what}`] : []));
    console.log(counts.length > 0 ? `Fixes: ${counts.join(', ')}.` : 'The last run has no fixes to apply.');
    return 0;
  } finally {
    questions?.close();
  }
}
