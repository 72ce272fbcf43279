import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { resolveSettings } from '../config/resolve-settings.js';
import type { Settings } from '../config/schema.js';
import { readDecisions } from '../decisions/decisions-file.js';
import { withoutData } from '../decisions/without-data.js';
import { SharedValues } from '../engine/privacy/shared-values.js';
import { RunHeals } from '../engine/run-heals.js';
import { RunLedger } from '../engine/run-ledger.js';
import type { Decision } from '../events/decision.js';
import { EXPERIMENTS_VARIABLE, type Experiment } from '../events/experiment.js';
import type { MemoryReader } from '../events/memory-entry.js';
import { runKey } from '../events/run-key.js';
import { TRIAL_VARIABLE, type Trial } from '../events/trial.js';
import { openMemoryReader } from '../memory/open-memory-reader.js';
import { firstLineOf } from '../portable/errors.js';

/** What the tests of one process share, whichever framework they use. */
export class Worker {
  readonly ledger: RunLedger;
  readonly heals: RunHeals;
  readonly values: SharedValues;
  readonly trial: Trial | undefined = readOrders(TRIAL_VARIABLE);
  /** By the ids of tests. */
  readonly experiments: Record<string, Experiment> | undefined = readOrders(EXPERIMENTS_VARIABLE);
  private readonly memoryReaders = new Map<string, ReturnType<typeof openMemoryReader>>();

  constructor(
    readonly root: string,
    ledgerPath: string,
    private readonly onMemoryFault: (reason: string) => void,
  ) {
    this.ledger = new RunLedger(ledgerPath);
    this.heals = new RunHeals(this.ledger);
    this.values = new SharedValues({ ledger: this.ledger, key: runKey() });
  }

  /** Throws if an option is bad. `repair` is a request to heal, even in a project whose runs only observe, but its experiments never heal. */
  settingsFor(options: unknown): Settings {
    const { settings } = resolveSettings(options, this.root);
    if (this.experiments && settings.mode === 'on') return { ...settings, mode: 'observe' };
    return this.trial && settings.mode === 'observe' ? { ...settings, mode: 'on' } : settings;
  }

  memoryReaderAt(path: string): MemoryReader {
    const memoryReader = this.memoryReaders.get(path) ?? this.open(path);
    this.memoryReaders.set(path, memoryReader);
    return memoryReader;
  }

  close(): void {
    for (const memoryReader of this.memoryReaders.values()) memoryReader.close();
    this.memoryReaders.clear();
  }

  /** The decisions are read at the first heal or warning, so a green run never does. */
  private open(path: string): ReturnType<typeof openMemoryReader> {
    const memory = openMemoryReader(path, this.onMemoryFault);
    let known: Decision[] | undefined;
    const decisions = (): Decision[] | undefined => {
      try {
        known ??= [...readDecisions(this.root), ...(memory.decisions() ?? []).map(withoutData)];
      } catch (error) {
        this.onMemoryFault(firstLineOf(error).replace(this.root + sep, ''));
      }
      return known;
    };
    return { ...memory, decisions };
  }
}

function readOrders<Orders>(variable: string): Orders | undefined {
  const path = process.env[variable];
  return path ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}
