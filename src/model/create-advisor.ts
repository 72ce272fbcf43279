import type { Advisor } from '../engine/advisor.js';
import { explain, triage } from './ask-about-cause.js';
import { ModelClient, type ModelDeps, NoAnswer } from './client/model-client.js';
import { chooseElement } from './locator/choose-element.js';
import { LENGTH } from './thresholds.js';

const ANSWERS = 'model-answer';

/** The model's roles for one failing step. The step's budgets live in it, and the run's in the ledger. */
export function createAdvisor(deps: ModelDeps): Advisor {
  const client = new ModelClient(deps);
  const { ledger } = deps;

  const whyNoAnswer = (error: unknown): string => {
    if (error instanceof NoAnswer) return error.message;
    const detail = client.tidy(error instanceof Error ? error.message : String(error), LENGTH.error);
    return client.degrade(`The model could not be asked: ${detail}`).message;
  };

  /** Only the first worker to come asks. One that comes while it waits goes without. */
  const oncePerRun = async <Value>(key: string, ask: () => Promise<Value>): Promise<Value | undefined> => {
    if (!ledger.claim(key)) return ledger.read<[string, Value]>(ANSWERS).find(([of]) => of === key)?.[1];
    try {
      const value = await ask();
      if (value !== undefined) ledger.add(ANSWERS, [key, value]);
      return value;
    } catch (error) {
      whyNoAnswer(error);
      return undefined;
    }
  };

  return {
    chooseElement: (question) =>
      chooseElement(client, question).catch((error: unknown) => ({ ref: undefined, reason: whyNoAnswer(error) })),
    triage: async (step, cause) =>
      client.serves('triage') ? oncePerRun(`triage ${cause.key}`, () => triage(client, step, cause)) : undefined,
    explain: async (step, cause) =>
      client.serves('root-cause') ? oncePerRun(`explain ${cause.key}`, () => explain(client, step, cause)) : undefined,
  };
}
