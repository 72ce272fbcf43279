import { fileURLToPath } from 'node:url';
import { ExplainedError, firstLineOf } from '../../portable/errors.js';
import { withOverlay } from '../../repair/runner/with-overlay.js';
import type { Write } from '../../repair/write/write-all.js';
import { listWithReporter, STARTUP_MS } from '../locate-project.js';

/** The settings that decide which tests run, as texts by their names. */
export type Choice = Record<string, string>;

/** Starts the line of output on which `ChoiceReporter` hands them back. */
export const CHOICE_MARK = 'playwright-heal choice: ';

/**
 * Has Playwright load the config as it is and as it would be, without writing it. Gives the reason why the second may
 * not run the same tests, if there is one.
 */
export async function checkWrapped(config: Write): Promise<string | undefined> {
  const before = await choiceOf(config.path);
  if (typeof before === 'string') return `Playwright cannot load it as it is: ${before}`;
  const { result: after, unread } = await withOverlay([config], (env) => choiceOf(config.path, env)).catch(
    (error: unknown) => {
      throw new ExplainedError(`nothing was changed, because the new config cannot be tried: ${firstLineOf(error)}`);
    },
  );
  if (unread.length > 0) return 'Playwright could not be made to try it wrapped';
  if (typeof after === 'string') return `Playwright cannot load it once it is wrapped: ${after}`;
  const changed = Object.keys(before).find((key) => before[key] !== after[key]);
  return changed && `once it is wrapped, ${changed} is ${after[changed]} and not ${before[changed]}`;
}

/** Gives Playwright's error if the config does not load. */
async function choiceOf(configFile: string, env?: NodeJS.ProcessEnv): Promise<Choice | string> {
  const reporter = fileURLToPath(new URL('choice-reporter.js', import.meta.url));
  const output = await listWithReporter(configFile, reporter, { env: { ...process.env, ...env }, timeout: STARTUP_MS });
  const lines = output.split('\n');
  const answer = lines.find((line) => line.startsWith(CHOICE_MARK));
  if (answer) return JSON.parse(answer.slice(CHOICE_MARK.length));
  return lines.find((line) => /^\w*Error\b/.test(line))?.replace(/\.?\s*$/, '') ?? 'it gave no reason';
}
