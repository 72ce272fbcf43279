import type { Wording } from '../../engine/advisor.js';
import type { RunLedger } from '../../engine/run-ledger.js';
import type { ModelClient } from '../client/model-client.js';
import { askMeaning, type Meaning } from './ask-meaning.js';

/** Questions whose answers are known. No fixed or alternating reply gets them all right, nor does counting shared words. */
export const CANARIES: (Wording & { meaning: Meaning })[] = [
  { context: 'Invoice', before: 'Download invoice', now: 'Download our app', meaning: 'different' },
  { context: 'Welcome', before: 'Sign in', now: 'Log in', meaning: 'same' },
  { context: 'Photos', before: 'Share this photo', now: 'Share all photos', meaning: 'different' },
  { context: 'Lampe', before: 'Einschalten', now: 'Ausschalten', meaning: 'different' },
  { context: 'Quiz', before: 'Start the quiz', now: 'Begin quiz', meaning: 'same' },
];

const TOPIC = 'model-canary';

type Answer = [speaker: string, canary: number, meaning: Meaning];

/**
 * Why the word of the model that has just answered does not count, if it does not. Each canary is asked once in a run,
 * and never kept for another, since a server may have another model under the same name by then.
 */
export async function whyDistrusted(client: ModelClient, ledger: RunLedger): Promise<string | undefined> {
  for (const [at, canary] of CANARIES.entries()) {
    const known = ledger.read<Answer>(TOPIC).find(([speaker, of]) => speaker === client.speaker && of === at)?.[2];
    const meaning = known ?? (await askMeaning(client, canary));
    if (!known) ledger.add<Answer>(TOPIC, [client.speaker, at, meaning]);
    if (meaning === canary.meaning) continue;
    const took = `took "${canary.before}" and "${canary.now}" for ${meaning === 'same' ? 'the same' : 'different'}`;
    return `The model ${client.speaker} ${took}, so it heals nothing and only ranks proposals for repair. Set a stronger HEAL_MODEL.`;
  }
  return undefined;
}
