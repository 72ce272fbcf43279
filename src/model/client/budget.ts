import { randomUUID } from 'node:crypto';
import type { Settings } from '../../config/schema.js';
import type { RunLedger } from '../../engine/run-ledger.js';

interface Spending {
  id?: string;
  tokens: number;
  ms: number;
}

const TOPIC = 'model-spending';

/** The time and tokens of one step, and of the run that it is part of. */
export class Budget {
  private readonly step: Spending = { tokens: 0, ms: 0 };

  constructor(
    private readonly settings: Settings,
    private readonly ledger: RunLedger,
  ) {}

  /**
   * Sets tokens aside for a request, or names the budget that has no room for it. The claim is written before the
   * total is read, so that two workers cannot both take the last of the run's tokens.
   */
  reserve(tokens: number): string | undefined {
    const { modelStepTokens, modelRunTokens } = this.settings;
    if (this.time().left <= 0) return this.time().limit;
    if (this.step.tokens + tokens > modelStepTokens) return `${modelStepTokens} tokens a step (HEAL_MODEL_STEP_TOKENS)`;
    const id = randomUUID();
    this.spend({ id, tokens, ms: 0 });
    const entries = this.ledger.read<Spending>(TOPIC);
    const upToOurs = entries.slice(0, entries.findIndex((entry) => entry.id === id) + 1);
    if (sum(upToOurs, 'tokens') <= modelRunTokens) return undefined;
    this.spend({ tokens: -tokens, ms: 0 });
    return `${modelRunTokens} tokens a run (HEAL_MODEL_RUN_TOKENS)`;
  }

  /** Tokens are negative when a request used fewer than were reserved. */
  spend(spending: Spending): void {
    this.step.tokens += spending.tokens;
    this.step.ms += spending.ms;
    this.ledger.add(TOPIC, spending);
  }

  /** The tokens left, and the variable of the budget that ends first. */
  tokens(): { left: number; variable: string } {
    const ofStep = this.settings.modelStepTokens - this.step.tokens;
    const ofRun = this.settings.modelRunTokens - sum(this.ledger.read(TOPIC), 'tokens');
    return ofStep <= ofRun
      ? { left: ofStep, variable: 'HEAL_MODEL_STEP_TOKENS' }
      : { left: ofRun, variable: 'HEAL_MODEL_RUN_TOKENS' };
  }

  /** The milliseconds left, and the budget that ends first. */
  time(): { left: number; limit: string } {
    const { modelStepTime, modelRunTime } = this.settings;
    const ofStep = modelStepTime - this.step.ms;
    const ofRun = modelRunTime - sum(this.ledger.read(TOPIC), 'ms');
    return ofStep <= ofRun
      ? { left: ofStep, limit: `${modelStepTime} ms a step (HEAL_MODEL_STEP_TIME)` }
      : { left: ofRun, limit: `${modelRunTime} ms a run (HEAL_MODEL_RUN_TIME)` };
  }
}

const sum = (entries: Spending[], field: 'tokens' | 'ms'): number =>
  entries.reduce((total, entry) => total + entry[field], 0);
