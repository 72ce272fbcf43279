import { unlessThrown } from '../../portable/errors.js';

export interface ServerError {
  /** The HTTP status that the error gives itself. */
  status: number | undefined;
  message: string | undefined;
  /** All of it as text, to search. It may quote the prompt, so it is never shown. */
  whole: string;
}

interface Shape {
  error?: Shape | string | null;
  choices?: (Shape | null)[];
  code?: unknown;
  message?: unknown;
  metadata?: { raw?: unknown } | null;
}

/** The error in a response's body, parsed or not: at its top, in an array as Gemini has it, or in the first choice. */
export function errorIn(body: unknown): ServerError | undefined {
  const top = shapeOf(body);
  const found = top?.error || top?.choices?.[0]?.error || (!top?.choices && top?.message ? top : undefined);
  if (!found) return undefined;
  const { code, message, metadata }: Shape = typeof found === 'string' ? { message: found } : found;
  // A gateway's own message may say no more than that its provider failed.
  const words = [message, errorIn(metadata?.raw)?.message ?? metadata?.raw].filter((said) => typeof said === 'string');
  return {
    status: /^[45]\d\d$/.test(String(code)) ? Number(code) : undefined,
    message: words.join(': ') || undefined,
    whole: JSON.stringify(found),
  };
}

function shapeOf(body: unknown): Shape | null | undefined {
  const parsed = typeof body === 'string' ? unlessThrown(() => JSON.parse(body)) : body;
  return Array.isArray(parsed) ? parsed[0] : parsed;
}
