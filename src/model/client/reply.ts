import { APICallError, type LanguageModelMiddleware } from 'ai';
import { z } from 'zod';
import { unlessThrown } from '../../portable/errors.js';
import { errorIn } from './error-in.js';

export interface Reply {
  /** The text, or the arguments of the tool call. */
  text: string;
  /** `broken` is a failure of the server in the middle of the reply. */
  end: 'whole' | 'cut-off' | 'filtered' | 'broken';
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
}

type Result = Awaited<ReturnType<NonNullable<LanguageModelMiddleware['wrapGenerate']>>>;

const ENDS: Record<string, Reply['end']> = {
  length: 'cut-off',
  model_length: 'cut-off',
  content_filter: 'filtered',
  'content-filter': 'filtered',
  error: 'broken',
};

/** Throws if the server put an error beside what it had generated, which providers overlook. */
export function replyOf({ content, finishReason, usage, request, response }: Result): Reply {
  if (errorIn(response?.body)) {
    throw new APICallError({
      message: 'The reply holds an error',
      url: '',
      requestBodyValues: request?.body,
      statusCode: 200,
      responseHeaders: response?.headers,
      responseBody: JSON.stringify(response?.body),
    });
  }
  const call = content.findLast((part) => part.type === 'tool-call');
  // Providers written for AI SDK 5 give a plain string, and plain numbers.
  const { unified, raw } = typeof finishReason === 'object' ? finishReason : { unified: finishReason, raw: '' };
  const inputTokens = totalOf(usage.inputTokens);
  // Some servers count thinking in the total alone.
  const beyondInput = Number(usage.raw?.total_tokens) - (inputTokens ?? Number.NaN) || 0;
  return {
    text: call?.input ?? textOf(content),
    end: ENDS[unified] ?? ENDS[raw ?? ''] ?? 'whole',
    inputTokens,
    outputTokens: totalOf(Math.max(totalOf(usage.outputTokens) ?? 0, beyondInput)),
  };
}

const choice = z.object({
  message: z.object({
    content: z.array(z.object({ type: z.string(), text: z.string().nullish() })),
    tool_calls: z.array(z.object({ function: z.object({ arguments: z.string() }) })).nullish(),
  }),
  finish_reason: z.string().nullish(),
});
const completionInParts = z.object({
  choices: z.tuple([choice], z.unknown()),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

/** The reply behind what a provider threw, if there is one. */
export function replyBehind(error: unknown): Reply | undefined {
  if (!APICallError.isInstance(error)) return undefined;
  const { responseBody = '', statusCode } = error;
  const reported = errorIn(responseBody);
  // OpenAI may answer 400 where reasoning has used up the cap.
  if (reported) return /output limit was reached/.test(reported.whole) ? { text: '', end: 'cut-off' } : undefined;
  // The provider takes only a string for `content`.
  const { data } = completionInParts.safeParse(unlessThrown(() => JSON.parse(responseBody)));
  if (!data || statusCode !== 200) return undefined;
  const [{ message, finish_reason }] = data.choices;
  return {
    text: message.tool_calls?.at(-1)?.function.arguments ?? textOf(message.content),
    end: ENDS[finish_reason ?? ''] ?? 'whole',
    inputTokens: totalOf(data.usage?.prompt_tokens),
    outputTokens: totalOf(data.usage?.completion_tokens),
  };
}

const textOf = (parts: { type: string; text?: string | null | undefined }[]): string =>
  parts.map((part) => (part.type === 'text' ? (part.text ?? '') : '')).join('');

function totalOf(tokens: number | { total: number | undefined } | null | undefined): number | undefined {
  const total = typeof tokens === 'object' ? tokens?.total : tokens;
  return total !== undefined && total > 0 ? total : undefined;
}
