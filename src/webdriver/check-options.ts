import { explainUnknown } from '../config/explain-unknown.js';
import { variableOf } from '../config/resolve-settings.js';
import { type HealOptions, OPTIONS } from '../config/schema.js';
import { warnOnce } from './warn-once.js';

/** The commands have to find these too, and load neither a test's code nor WebdriverIO's config. */
const PATHS = ['reportDir', 'memoryFile'] as const;

export type WebDriverOptions = Omit<HealOptions, (typeof PATHS)[number]>;

/** Throws for an option that only a variable can set, and warns of unknown ones. `taker` is the function that got them. */
export function checkOptions(taker: string, options: object = {}): void {
  const path = PATHS.find((name) => name in options);
  if (path)
    throw new TypeError(
      `playwright-heal: ${taker}() cannot take ${path}, since the commands would not find it. Set ${variableOf(path)} in .env.`,
    );
  for (const name of Object.keys(options)) if (!(name in OPTIONS)) void explainUnknown(name).then(warnOnce);
}
