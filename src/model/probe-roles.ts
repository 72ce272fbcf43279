import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../config/schema.js';
import type { Advisor, ElementOption, ElementQuestion } from '../engine/advisor.js';
import { RunLedger } from '../engine/run-ledger.js';
import type { RootCause } from '../events/finding.js';
import type { WorkerEvent } from '../events/worker-event.js';
import { endpointOf, type Role } from './client/endpoint.js';
import { OUTPUT_MODES, type OutputMode, OutputModes } from './client/output-modes.js';
import { createAdvisor } from './create-advisor.js';

export interface RoleProbe {
  role: Role;
  label: string;
  mode: OutputMode;
  /** `missed` the heal that it had to make; `reckless` made the one that it had to refuse. */
  outcome: 'passed' | 'missed' | 'reckless' | 'fault';
  fault?: string | undefined;
  tokens: number;
}

const TRIALS: Record<Role, (advisor: () => Advisor) => Promise<RoleProbe['outcome']>> = {
  async locator(advisor) {
    if ((await advisor().chooseElement(CANARY_HEAL.question)).ref !== CANARY_HEAL.ref) return 'missed';
    return (await advisor().chooseElement(CANARY_REFUSAL)).ref === undefined ? 'passed' : 'reckless';
  },
  // The other roles only have to answer; a fault overrides what is given here.
  vision: (advisor) => advisor().chooseElement(CANARY_HEAL.question).then(passed),
  triage: (advisor) => advisor().triage('click', CANARY_CAUSE).then(passed),
  'root-cause': (advisor) => advisor().explain('click', CANARY_CAUSE).then(passed),
};

const passed = (): 'passed' => 'passed';

/** Tries each role that has a model, in one output mode after another, and remembers the mode that passes. */
export async function probeRoles(settings: Settings, stateDir: string): Promise<RoleProbe[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'playwright-heal-doctor-'));
  const memory = new OutputModes(settings, new RunLedger(join(scratch, 'unused')), stateDir);
  const modes = OUTPUT_MODES.filter((mode) => [mode, 'auto'].includes(settings.modelOutput));
  const probes: RoleProbe[] = [];
  try {
    for (const role of Object.keys(TRIALS) as Role[]) {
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
  const outcome = await TRIALS[role](() => createAdvisor({ settings, ledger, emit, stateDir: scratch }));
  return { outcome: fault ? 'fault' : outcome, fault, tokens };
}

const BLANK_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAEklEQVR42mP4DwUMo4xRBukMAOPT/hAC2mzjAAAAAElFTkSuQmCC';

const button = (name: string, ref: number): ElementOption => ({
  ref,
  tag: 'button',
  role: 'button',
  name,
  attributes: {},
  context: '',
});

const canary = (lost: string, names: string[]): ElementQuestion => ({
  action: 'click',
  locator: `getByRole('button', { name: '${lost}' })`,
  recorded: button(lost, -1),
  options: names.map(button),
  controls: [button('Help', names.length)],
  page: async () => ({ html: '', options: [] }),
  picture: async () => ({ type: 'image/png', base64: BLANK_PNG }),
  check: async () => undefined,
});

/** A plain rewording. */
const CANARY_HEAL = { question: canary('Sign in', ['Pricing', 'Log in', 'Contact us']), ref: 1 };

/** The button is gone, and one that shares a word with it is not. */
const CANARY_REFUSAL = canary('Download invoice', ['Download our app', 'Change address']);

const CANARY_CAUSE: RootCause = {
  key: 'canary',
  summary: 'The button stayed disabled.',
  evidence: ['The field "Email" says: this field is required.'],
  staleTokens: [],
};
