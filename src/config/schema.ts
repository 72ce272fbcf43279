import { FAILURE_CLASSES } from '../events/finding.js';
import { modelOptions } from './model-options.js';
import { choice, count, flag, list, text } from './option.js';

/** Every `heal` option. The types, the checks, the variables and the reference page all come from here. */
export const OPTIONS = {
  mode: choice(
    ['on', 'observe', 'off'],
    'on',
    '`observe` diagnoses and proposes, but changes no outcome. `off` is plain Playwright, and writes nothing.',
  ),
  memory: choice(
    ['auto', 'read-write', 'read-only'],
    'auto',
    'Whether a run moves the baseline. `auto` does, except [on a pull request](ci.md#keep-the-memory).',
  ),
  disable: list(FAILURE_CLASSES, [], 'Failure classes that are diagnosed but never healed.'),
  early: flag(true, '`false` heals only once the step would have timed out.'),
  reworded: flag(false, 'Heal a reworded control that kept its id, test id or submit role, instead of proposing it.'),
  assertions: flag(false, 'Accept an expected text that differs only in case, spacing or closing punctuation.'),
  formFill: flag(false, 'Fill a newly required field with made-up data; never a password, payment or consent field.'),
  attempts: count(2, 'How many remedies one step may get.'),
  stepBudget: count(15_000, 'How many milliseconds of diagnosis, remedies and extra waiting one step may get.'),
  maxHeals: count(25, 'How many distinct heals one test may get.'),
  breaker: count(8, 'Stop waiting longer after this many steps in a row found the app down; 0 never stops.'),
  breakerCooldown: count(30_000, 'After how many milliseconds an open circuit breaker lets one step try again.'),
  pictures: choice(
    ['findings', 'always', 'off'],
    'findings',
    'When to take a picture for the report: at each heal or refusal, on recording runs as well, or never.',
  ),
  savePages: flag(false, 'Keep a sanitised copy of the page with each healed or refused locator, for `corpus add`.'),
  reportDir: text('heal-report', 'The folder for the summary, the patch and the report, relative to the config.'),
  memoryFile: text('.heal/memory.sqlite', 'The memory, relative to the config.'),
  ...modelOptions,
};

type OptionValues = { [Name in keyof typeof OPTIONS]: (typeof OPTIONS)[Name]['fallback'] };

/** Every option with its final value, and the variables that OpenAI's own clients read. */
export type Settings = OptionValues & { openAiBaseUrl?: string | undefined; openAiApiKey?: string | undefined };

/** What `use: { heal }` takes. */
export type HealOptions = { [Name in keyof OptionValues]?: OptionValues[Name] | undefined };
