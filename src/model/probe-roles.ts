import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../config/schema.js';
import type { Advisor, ElementQuestion } from '../engine/advisor.js';
import { RunLedger } from '../engine/run-ledger.js';
import type { RootCause } from '../events/finding.js';
import type { WorkerEvent } from '../events/worker-event.js';
import { firstLineOf } from '../portable/errors.js';
import { endpointOf, type Role } from './client/endpoint.js';
import { ModelClient } from './client/model-client.js';
import { OUTPUT_MODES, type OutputMode, OutputModes } from './client/output-modes.js';
import { createAdvisor } from './create-advisor.js';
import { whyDistrusted } from './wording/canaries.js';

export interface RoleProbe {
  role: Role;
  label: string;
  mode: OutputMode;
  /** `distrusted`: it got a canary wrong. */
  outcome: 'passed' | 'distrusted' | 'fault';
  /** What went wrong, as a run would report it. */
  fault?: string | undefined;
  tokens: number;
}

/** These roles only have to answer. */
const TRIALS: Record<Exclude<Role, 'locator'>, (advisor: Advisor) => Promise<unknown>> = {
  vision: (advisor) => advisor.chooseElement(PICTURED),
  triage: (advisor) => advisor.triage('click', CAUSE),
  'root-cause': (advisor) => advisor.explain('click', CAUSE),
};

/** Tries each role that has a model, in one output mode after another, and remembers the mode that passes. */
export async function probeRoles(settings: Settings, stateDir: string): Promise<RoleProbe[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-doctor-'));
  const memory = new OutputModes(settings, new RunLedger(join(scratch, 'unused')), stateDir);
  const modes = OUTPUT_MODES.filter((mode) => [mode, 'auto'].includes(settings.modelOutput));
  const probes: RoleProbe[] = [];
  try {
    for (const role of ['locator', ...Object.keys(TRIALS)] as Role[]) {
      const label = endpointOf(role, settings)?.label;
      const earlier = probes.find((probe) => probe.label === label);
      // A server that fails is reported once, not once for each role.
      if (!label || earlier?.outcome === 'fault') continue;
      const tries: RoleProbe[] = [];
      for (const mode of earlier ? [earlier.mode] : modes) {
        const probe = { role, label, mode, ...(await attempt(role, { ...settings, modelOutput: mode }, scratch)) };
        tries.push(probe);
        if (probe.outcome === 'passed') break;
      }
      const best = tries.findLast(({ outcome }) => outcome !== 'fault') ?? (tries.at(-1) as RoleProbe);
      if (best.outcome === 'passed' && !earlier) memory.remember(label, best.mode);
      probes.push(best);
    }
    return probes;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function attempt(
  role: Role,
  given: Settings,
  scratch: string,
): Promise<Pick<RoleProbe, 'outcome' | 'fault' | 'tokens'>> {
  const settings: Settings = { ...given, vision: role === 'vision', modelRoles: role === 'vision' ? [] : [role] };
  const ledger = new RunLedger(join(scratch, `${role}-${settings.modelOutput}`));
  let fault: string | undefined;
  let tokens = 0;
  const emit = (event: WorkerEvent): void => {
    if (event.type === 'degraded') fault ??= event.reason;
    if (event.type === 'model-call') tokens += event.call.inputTokens + event.call.outputTokens;
  };
  const deps = { settings, ledger, emit, stateDir: scratch };
  if (role !== 'locator') await TRIALS[role](createAdvisor(deps));
  const distrust =
    role === 'locator' ? await whyDistrusted(new ModelClient(deps), ledger).catch(firstLineOf) : undefined;
  return { outcome: fault ? 'fault' : distrust ? 'distrusted' : 'passed', fault: fault ?? distrust, tokens };
}

const BLANK_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAEklEQVR42mP4DwUMo4xRBukMAOPT/hAC2mzjAAAAAElFTkSuQmCC';

const PICTURED: ElementQuestion = {
  action: 'click',
  locator: "getByRole('button', { name: 'Sign in' })",
  options: [{ ref: 0, tag: 'button', role: 'button', name: 'Pricing', attributes: {}, context: '' }],
  controls: [],
  page: async () => ({ html: '', options: [] }),
  picture: async () => ({ type: 'image/png', base64: BLANK_PNG }),
  check: async () => undefined,
};

const CAUSE: RootCause = {
  key: 'canary',
  summary: 'The button stayed disabled.',
  evidence: ['The field "Email" says: this field is required.'],
  staleTokens: [],
};
