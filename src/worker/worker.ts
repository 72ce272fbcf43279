import { readFileSync } from 'node:fs';
import { resolveSettings } from '../config/resolve-settings.js';
import type { Settings } from '../config/schema.js';
import { RunHeals } from '../engine/run-heals.js';
import { RunLedger } from '../engine/run-ledger.js';
import type { Recall } from '../events/memory-entry.js';
import { TRIAL_VARIABLE, type Trial } from '../events/trial.js';
import { openRecall } from '../memory/open-recall.js';

/** What the tests of one process share, whichever framework they use. */
export class Worker {
  readonly ledger: RunLedger;
  readonly heals: RunHeals;
  readonly trial: Trial | undefined = readTrial();
  private readonly recalls = new Map<string, ReturnType<typeof openRecall>>();

  constructor(
    readonly root: string,
    ledgerPath: string,
    private readonly onMemoryFault: (reason: string) => void,
  ) {
    this.ledger = new RunLedger(ledgerPath);
    this.heals = new RunHeals(this.ledger);
  }

  /** Throws if an option is bad. `repair` is a request to heal, even in a project whose runs only observe. */
  settingsFor(options: unknown): Settings {
    const { settings } = resolveSettings(options, this.root);
    return this.trial && settings.mode === 'observe' ? { ...settings, mode: 'on' } : settings;
  }

  recallAt(path: string): Recall {
    const recall = this.recalls.get(path) ?? openRecall(path, this.onMemoryFault);
    this.recalls.set(path, recall);
    return recall;
  }

  close(): void {
    for (const recall of this.recalls.values()) recall.close();
    this.recalls.clear();
  }
}

function readTrial(): Trial | undefined {
  const path = process.env[TRIAL_VARIABLE];
  return path ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}
