import { generateText, type LanguageModelMiddleware, tool, type UserContent, wrapLanguageModel, zodSchema } from 'ai';
import { z } from 'zod';
import type { Screenshot } from '../../events/finding.js';
import { unlessThrown } from '../../portable/errors.js';
import type { Model } from './adapt-model.js';
import type { OutputMode } from './output-modes.js';
import type { Quirk } from './quirks.js';
import { type Reply, replyBehind, replyOf } from './reply.js';

const LONGEST_REPLY = 20_000; // Characters that are searched for an answer. More is a model running on.

export interface RequestLimits {
  ms: number;
  outputTokens: number;
  quirks: ReadonlySet<Quirk>;
}

/** Sends one request in one output mode, with no retry. Throws whatever the provider throws. */
export async function request(
  model: Model,
  prompt: Prompt<unknown>,
  mode: OutputMode,
  limits: RequestLimits,
): Promise<Reply> {
  const inputSchema = zodSchema(z.object({ [prompt.field]: prompt.schema }));
  const schema = await inputSchema.jsonSchema;
  let reply: Reply | undefined;
  // The reply is taken as the provider gave it: the SDK's own parsing would reject fenced JSON, and lose the usage.
  const middleware: LanguageModelMiddleware = {
    specificationVersion: 'v3',
    transformParams: async ({ params }) =>
      mode === 'json-schema' ? { ...params, responseFormat: { type: 'json', name: 'answer', schema } } : params,
    wrapGenerate: async ({ doGenerate }) => {
      const result = await doGenerate();
      reply = replyOf(result);
      // Warnings, such as that a model has no temperature, would be printed into the test's output.
      return { ...result, warnings: [] };
    },
  };

  const content: UserContent = [{ type: 'text', text: prompt.text }];
  if (prompt.picture) content.push({ type: 'image', image: prompt.picture.base64, mediaType: prompt.picture.type });
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(new DOMException('No answer in time', 'TimeoutError')), limits.ms);
  // A team's own model may ignore the signal.
  const aborted = new Promise((_, reject) => abort.signal.addEventListener('abort', () => reject(abort.signal.reason)));
  const generated = generateText({
    model: wrapLanguageModel({ model, middleware }),
    system: prompt.instructions,
    messages: [{ role: 'user', content }],
    ...(mode === 'tool' && { tools: { answer: tool({ inputSchema }) }, toolChoice: 'required' as const }),
    ...(!limits.quirks.has('no-temperature') && { temperature: 0 }),
    ...capOf(limits),
    maxRetries: 0,
    abortSignal: abort.signal,
  });
  try {
    await Promise.race([aborted, generated]);
  } catch (error) {
    reply ??= replyBehind(error);
    if (!reply) throw error;
  } finally {
    clearTimeout(timer);
  }
  return reply as Reply;
}

/** The cap under a name that the server takes. A provider that does not know OpenAI's options goes without one. */
function capOf({
  outputTokens,
  quirks,
}: RequestLimits): Pick<Parameters<typeof generateText>[0], 'maxOutputTokens' | 'providerOptions'> {
  const takesNewName = !quirks.has('no-max-completion-tokens');
  if (quirks.has('no-max-tokens'))
    return takesNewName ? { providerOptions: { openai: { maxCompletionTokens: outputTokens } } } : {};
  // The provider uses the new name for a model whose name looks like that of a reasoning model.
  return {
    maxOutputTokens: outputTokens,
    ...(!takesNewName && { providerOptions: { openai: { forceReasoning: false } } }),
  };
}

// Some templates open the reasoning themselves, so that only its end is in the reply; a cut-off reply has no end.
const REASONING = /^[\s\S]*<\/(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>[\s\S]*$/gi;
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;
const PAST_REASONING = /<\/(?:think|thinking|reasoning)>/i;

/** Reasoning may have no tags, so an unfinished reply counts only if it is past its reasoning, or is the JSON alone. */
export function answerIn<Value>({ text, end }: Reply, prompt: Prompt<Value>): Value | undefined {
  if (end === 'whole') return readAnswer(text, prompt);
  const said = text.replace(REASONING, '').trim();
  const [first] = said.slice(0, LONGEST_REPLY).match(FLAT_OBJECT) ?? [];
  return first && (PAST_REASONING.test(text) || first === text.trim()) ? readAnswer(said, prompt) : undefined;
}

/** The value in a reply that may have reasoning, prose or a code fence around its JSON. The last answer counts. */
export function readAnswer<Value>(reply: string, { field, schema, loosen }: Prompt<Value>): Value | undefined {
  const said = reply.slice(-LONGEST_REPLY).replace(REASONING, '').trim();
  const objects = (said.match(FLAT_OBJECT) ?? []).map((text) => unlessThrown(() => JSON.parse(text)) ?? {});
  const answer: Record<string, unknown> | undefined = objects.findLast((object) => field in object);
  if (answer) return schema.safeParse(loosen ? loosen(answer[field]) : answer[field]).data;
  const bare = /^"?([\w-]+)"?\.?$/.exec(said)?.[1];
  return bare && loosen ? schema.safeParse(loosen(bare)).data : undefined;
}

/** One question. Every answer is a JSON object with one field, which even small models manage. */
export interface Prompt<Value> {
  /** Ours alone: nothing from a page or a test goes in here. */
  instructions: string;
  text: string;
  picture?: Screenshot | undefined;
  /** It asks for a pick whose soundness will be judged. */
  isExamined?: boolean;
  field: string;
  schema: z.ZodType<Value>;
  /** Turns a loosely spelt value, such as `"3"`, into one for the schema to check. */
  loosen?(value: unknown): unknown;
}
