import type { FullProject } from '@playwright/test/reporter';
import { resolveSettings } from '../config/resolve-settings.js';
import { OPTIONS, type Settings } from '../config/schema.js';
import type { SharedSettings } from '../events/worker-event.js';
import { unlessThrown } from '../portable/errors.js';

export interface Configuration {
  /** One for each project that has healing on. */
  active: Settings[];
  /** Whose paths the report and the commands use: the first active project's, or else the first project's. */
  main: Settings;
  unknown: string[];
}

/** A bad value fails the tests with its own message. Here it only has to leave a report folder to write to. */
export function readConfiguration(projects: Pick<FullProject, 'use'>[], root: string): Configuration {
  const resolved = (projects.length > 0 ? projects : [{ use: {} }]).map(({ use }) =>
    unlessThrown(() => resolveSettings((use as { heal?: unknown } | undefined)?.heal, root)),
  );
  const all = resolved.map((each) => each?.settings ?? DEFAULTS);
  const active = all.filter(({ mode }) => mode !== 'off');
  const unknown = [...new Set(resolved.flatMap((each) => each?.unknown ?? []))];
  return { active, main: active[0] ?? all[0] ?? DEFAULTS, unknown };
}

export const shared = ({ mode, memory, reportDir, memoryFile }: Settings): SharedSettings => ({
  mode: mode === 'observe' ? mode : 'on',
  memory,
  reportDir,
  memoryFile,
});

const DEFAULTS = Object.fromEntries(
  Object.entries(OPTIONS).map(([name, { fallback }]) => [name, fallback]),
) as Settings;

/**
 * Only Playwright can load a config. A command that needs its paths lists no tests with this variable set, and the
 * reporter prints `<this name>=<JSON>`.
 */
export const PATHS_QUESTION = 'PLAYWRIGHT_HEAL_PATHS';
