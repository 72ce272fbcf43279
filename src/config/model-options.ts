import * as z from 'zod/mini';
import { choice, count, flag, list, type Option, optionalText } from './option.js';
import type { Settings } from './schema.js';

/** A language model of any AI SDK provider. It is described by shape, so that users need none of the SDK's types. */
export interface ModelObject {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}

const ROLES_BY_DEFAULT = ['locator', 'triage', 'root-cause'] as const;

/** The options of the model tier. With no model, none of the others has any effect. */
export const modelOptions = {
  model: model('The model to ask when the rules lack evidence. With none, nothing leaves the machine.'),
  baseUrl: address(
    "The address of an OpenAI-compatible server. With none, a model's name is asked at `OPENAI_BASE_URL`, or else of OpenAI.",
  ),
  apiKey: key(
    "The server's key. In its absence, `OPENAI_API_KEY` is used for the server at `OPENAI_BASE_URL`, or else for OpenAI.",
  ),
  modelRoles: list(ROLES_BY_DEFAULT, [...ROLES_BY_DEFAULT], 'What the model is asked to do.'),
  vision: flag(false, 'When text does not settle a locator, send a screenshot with form fields masked.'),
  modelOutput: choice(
    ['auto', 'json-schema', 'tool', 'prompt'],
    'auto',
    'How the model is made to answer in JSON. `auto` finds a way that works, and remembers it.',
  ),
  modelTimeout: count(15_000, 'How many milliseconds one request to the model may take.'),
  modelStepTime: count(30_000, 'How many milliseconds one step may wait for the model.'),
  modelRunTime: count(300_000, 'How many milliseconds all workers of a run together may wait for the model.'),
  modelStepTokens: count(10_000, 'How many tokens one step may use.'),
  modelRunTokens: count(200_000, 'How many tokens all workers of a run together may use.'),
  inputPrice: price('The price of a million input tokens, to report the cost.'),
  outputPrice: price('The price of a million output tokens, to report the cost.'),
  locatorModel: model('Replaces `model` for choosing an element.'),
  locatorBaseUrl: address('Replaces `baseUrl` for choosing an element.'),
  locatorApiKey: key('Replaces `apiKey` for choosing an element.'),
  triageModel: model('Replaces `model` for naming the class of a failure.'),
  triageBaseUrl: address('Replaces `baseUrl` for naming the class of a failure.'),
  triageApiKey: key('Replaces `apiKey` for naming the class of a failure.'),
  visionModel: model('Replaces `model` for reading a screenshot.'),
  visionBaseUrl: address('Replaces `baseUrl` for reading a screenshot.'),
  visionApiKey: key('Replaces `apiKey` for reading a screenshot.'),
  rootCauseModel: model('Replaces `model` for explaining a cause.'),
  rootCauseBaseUrl: address('Replaces `baseUrl` for explaining a cause.'),
  rootCauseApiKey: key('Replaces `apiKey` for explaining a cause.'),
};

function model(meaning: string): Option<string | ModelObject | undefined> {
  const isModel = (value: unknown): boolean => typeof (value as Partial<ModelObject>)?.doGenerate === 'function';
  return {
    ...optionalText(meaning),
    schema: z.optional(z.union([z.string().check(z.minLength(1)), z.custom<ModelObject>(isModel)])),
    allowed: "a model's name, or a language model of the AI SDK",
    // A provider's settings, given here by mistake, would hold its key.
    secret: true,
  };
}

function address(meaning: string): Option<string | undefined> {
  const isAddress = (value: string): boolean => /^https?:\/\//i.test(value) && URL.canParse(value);
  return {
    ...optionalText(meaning),
    schema: z.optional(z.string().check(z.refine(isAddress))),
    allowed: 'an http or https address, such as http://localhost:11434/v1',
  };
}

function key(meaning: string): Option<string | undefined> {
  return { ...optionalText(meaning), secret: true };
}

function price(meaning: string): Option<number | undefined> {
  return {
    schema: z.optional(z.number().check(z.minimum(0))),
    fallback: undefined,
    meaning,
    allowed: 'a number, 0 or more, such as 0.15',
    read: (value) => (/^\d*\.?\d+$/.test(value) ? Number(value) : value),
  };
}

/** Whether any role has a model. If none has, `src/model` need not be loaded. */
export function usesModel(settings: Settings): boolean {
  const { model, locatorModel, triageModel, visionModel, rootCauseModel } = settings;
  return [model, locatorModel, triageModel, visionModel, rootCauseModel].some(Boolean);
}
