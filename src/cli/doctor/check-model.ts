import type { RoleProbe } from '../../agents/probe-roles.js';
import type { Settings } from '../../config/schema.js';
import { usesModel } from '../../config/uses-model.js';
import { type Check, verdictsOn } from './check.js';

const { ok, warning } = verdictsOn('model');

export async function checkModel(settings: Settings, stateDir: string): Promise<Check[]> {
  if (!usesModel(settings)) {
    const isHalfSet = settings.baseUrl || settings.apiKey || settings.vision;
    if (isHalfSet) return [warning('There are settings for a model, but no model is named.', 'Set HEAL_MODEL.')];
    return [ok('None is set, so the rules work alone and nothing leaves the machine.')];
  }
  const { probeRoles } = await import('../../agents/probe-roles.js');
  return (await probeRoles(settings, stateDir)).map(verdictOn);
}

function verdictOn({ role, label, mode, outcome, fault, tokens }: RoleProbe): Check {
  const { ok, problem } = verdictsOn(role);
  const stronger = 'Set a stronger HEAL_MODEL, or leave locator out of HEAL_MODEL_ROLES.';
  if (outcome === 'fault') return problem(fault ?? `${label} gave no answer.`);
  if (outcome === 'missed') return problem(`${label} did not make the canary heal.`, stronger);
  if (outcome === 'reckless')
    return problem(`${label} picked a wrong element in the canary that it must refuse.`, stronger);
  const did = { locator: 'made the canary heal and the canary refusal', vision: 'takes pictures' }[role as string];
  return ok(`${label} ${did ?? 'answers'} (output mode ${mode}, ${tokens} tokens).`);
}
