import type { Advisor, ElementAnswer, ElementQuestion, Wording, WordingAnswer } from '../engine/advisor.js';
import { explain, triage } from './ask-about-cause.js';
import { endpointOf } from './client/endpoint.js';
import { ModelClient, type ModelDeps, NoAnswer } from './client/model-client.js';
import { chooseElement } from './locator/choose-element.js';
import { favourite } from './locator/favourite.js';
import { LENGTH } from './scrub.js';
import { wordingRole } from './wording/ask-meaning.js';
import { whyDistrusted } from './wording/canaries.js';
import { compareWordings } from './wording/compare-wordings.js';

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

  const memoryReader = <Value>(key: string): Value | undefined =>
    ledger.read<[string, Value]>(ANSWERS).find(([of]) => of === key)?.[1];

  /** Only the first worker to come asks. One that comes while it waits goes without. */
  const oncePerRun = async <Value>(key: string, ask: () => Promise<Value>): Promise<Value | undefined> => {
    if (!ledger.claim(key)) return memoryReader<Value>(key);
    try {
      const value = await ask();
      if (value !== undefined) ledger.add(ANSWERS, [key, value]);
      return value;
    } catch (error) {
      whyNoAnswer(error);
      return undefined;
    }
  };

  /** Throws `NoAnswer` unless the model passes the canaries. They are asked only when an answer is about to count. */
  const trust = async (): Promise<void> => {
    const why = await whyDistrusted(client, ledger);
    if (why) throw client.degrade(why);
  };

  const choose = async (question: ElementQuestion): Promise<ElementAnswer> => {
    const answer = await chooseElement(client, question);
    if (answer.ref !== undefined) await trust();
    return answer;
  };

  /** The tests that share a locator, and the detectors of one step, get one answer. */
  const compare = async (wording: Wording): Promise<WordingAnswer> => {
    const label = endpointOf(wordingRole(client), deps.settings)?.label;
    if (!label) return { meaning: 'unsure', reason: 'No model is set to compare words.' };
    const key = `wording ${label} ${JSON.stringify(wording)}`;
    const known = memoryReader<WordingAnswer>(key);
    if (known) return known;
    const answer = await compareWordings(client, wording);
    if (answer.meaning !== 'unsure') await trust();
    ledger.add(ANSWERS, [key, answer]);
    return answer;
  };

  return {
    chooseElement: (question) =>
      choose(question).catch((error: unknown) => ({ ref: undefined, reason: whyNoAnswer(error) })),
    compareWordings: (wording) =>
      compare(wording).catch((error: unknown) => ({ meaning: 'unsure', reason: whyNoAnswer(error) })),
    favourite: (question) => favourite(client, question).catch((error: unknown) => void whyNoAnswer(error)),
    triage: async (step, cause) =>
      client.serves('triage') ? oncePerRun(`triage ${cause.key}`, () => triage(client, step, cause)) : undefined,
    explain: async (step, cause) =>
      client.serves('root-cause') ? oncePerRun(`explain ${cause.key}`, () => explain(client, step, cause)) : undefined,
  };
}
