import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { explainUnknown } from '../../config/explain-unknown.js';
import { type Resolved, resolveSettings, SettingsError } from '../../config/resolve-settings.js';
import type { Settings } from '../../config/schema.js';
import { type Check, verdictsOn } from './check.js';
import { type BrowserUse, checkBrowsers } from './check-browsers.js';
import { checkGit } from './check-git.js';
import { checkMemory } from './check-memory.js';
import { checkModel } from './check-model.js';

const { ok, warning, problem } = verdictsOn('settings');

/** `uses` has the `use` of each of the config's projects; it is empty when there is no config. */
export async function checkProject(root: string, uses: (BrowserUse & { heal?: unknown })[]): Promise<Check[]> {
  const checks = await checkBrowsers(root, uses);
  for (const heal of distinct(uses.length > 0 ? uses.map((use) => use.heal) : [undefined])) {
    let resolved: Resolved;
    try {
      resolved = resolveSettings(heal, root);
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      checks.push(problem(error.message.replace(/^playwright-heal: t/, 'T')));
      continue;
    }
    const { settings, unknown } = resolved;
    const memoryFile = resolve(root, settings.memoryFile);
    checks.push(
      checkMode(settings),
      ...(await Promise.all(unknown.map(explainUnknown))).map((message) => warning(message)),
      checkMemory(memoryFile, settings.memory),
      checkGit(root, settings),
      ...(await checkModel(settings, dirname(memoryFile))),
    );
  }
  return distinct(checks);
}

function checkMode({ mode }: Settings): Check {
  if (mode === 'on') return ok('Healing is on.');
  return warning(`The mode is ${mode}, so nothing is healed.`, 'Remove heal.mode and HEAL_MODE to heal.');
}

const distinct = <Item>(items: Item[]): Item[] =>
  items.filter((item, place) => items.findIndex((other) => isDeepStrictEqual(item, other)) === place);
