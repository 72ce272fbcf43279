import { spawnSync } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { explainUnknown } from '../../config/explain-unknown.js';
import { usesModel } from '../../config/model-options.js';
import { type Resolved, resolveSettings, SettingsError } from '../../config/resolve-settings.js';
import type { Settings } from '../../config/schema.js';
import type { RoleProbe } from '../../model/probe-roles.js';
import { isInRepository } from '../../patch/repository-root.js';
import { firstLineOf } from '../../portable/errors.js';
import { type Check, verdictsOn } from './check.js';
import { type BrowserUse, checkBrowsers } from './check-browsers.js';
import { checkMemory } from './check-memory.js';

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

const NOT_IGNORED = 1;

/** Healing works without git, so nothing here is a problem. */
export function checkGit(root: string, { reportDir, memoryFile }: Settings): Check {
  const { ok, warning } = verdictsOn('git');
  const git = (...args: string[]): ReturnType<typeof spawnSync> => spawnSync('git', args, { cwd: root });
  const loss = 'so a refusal cannot name the commit behind it';
  const repository = git('rev-parse', '--is-shallow-repository');
  if (repository.error) return warning(`git is not installed, ${loss}.`, 'Install git.');
  if (repository.status !== 0 && isInRepository(root))
    return warning(
      `git refuses the repository, ${loss}: ${firstLineOf(String(repository.stderr))}`,
      'Run "git status" for its advice.',
    );
  if (repository.status !== 0) return warning(`The project is in no git repository, ${loss}.`, 'Run "git init".');
  if (String(repository.stdout).trim() === 'true')
    return warning(`The clone is shallow, ${loss}.`, 'Run "git fetch --unshallow".');
  const isExposed = (path: string): boolean => git('check-ignore', '--quiet', '--', path).status === NOT_IGNORED;
  const exposed = [isExposed(join(reportDir, 'summary.json')) && reportDir, isExposed(memoryFile) && memoryFile];
  const paths = exposed.filter(Boolean).join(' and ');
  if (paths) return warning(`git does not ignore ${paths}.`, `Add ${paths} to .gitignore.`);
  return ok('The project is in a repository that ignores the report and the memory.');
}

export async function checkModel(settings: Settings, stateDir: string): Promise<Check[]> {
  const { ok, warning } = verdictsOn('model');
  if (!usesModel(settings)) {
    const isHalfSet = settings.baseUrl || settings.apiKey || settings.vision;
    if (isHalfSet) return [warning('There are settings for a model, but no model is named.', 'Set HEAL_MODEL.')];
    return [ok('None is set, so the rules work alone and nothing leaves the machine.')];
  }
  const { probeRoles } = await import('../../model/probe-roles.js');
  return (await probeRoles(settings, stateDir)).map(verdictOn);
}

function verdictOn({ role, label, mode, outcome, fault, tokens }: RoleProbe): Check {
  const { ok, problem } = verdictsOn(role);
  if (outcome !== 'passed') return problem(fault ?? `${label} gave no answer.`);
  const did = { locator: 'passes the canaries', vision: 'takes pictures' }[role as string];
  return ok(`${label} ${did ?? 'answers'} (output mode ${mode}, ${tokens} tokens).`);
}
