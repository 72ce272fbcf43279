import { APICallError } from 'ai';
import { errorIn } from './error-in.js';
import type { Quirk } from './quirks.js';

/** Why a request gave no answer. */
export interface Fault {
  /**
   * `setup` lasts for the run, `busy` is worth another try, `mode` may be cured by another output mode, `outage` may
   * pass, and `prompt` says nothing about other prompts.
   */
  kind: 'setup' | 'busy' | 'mode' | 'outage' | 'prompt';
  /** Completes "The model …", and says what to do. */
  what: string;
  /** The server's own words. They may repeat a key. */
  detail?: string;
  /** In milliseconds. */
  retryAfter?: number | undefined;
  /** What would explain it, the likeliest first. */
  suspects?: Quirk[];
}

export const NONSENSE: Fault = {
  kind: 'mode',
  what: 'gave no answer that could be read. Set another HEAL_MODEL',
};

export const FILTERED: Fault = {
  kind: 'prompt',
  what: 'had a prompt blocked by a content filter. It is still asked about other steps',
};

export const cutOff = (limit: string): Fault => ({
  kind: 'prompt',
  what: `ran out of tokens before it answered. Raise ${limit}, or have the model think less`,
});

const MODERATION =
  /flagged_input|(input|prompt) was flagged|content_(filter|policy)|prompt injection|guardrail_blocked/i;

export function faultOf(thrown: unknown, timeout: number): Fault {
  if (thrown instanceof Error && thrown.name === 'TimeoutError')
    return { kind: 'outage', what: `did not answer within ${timeout} ms. Raise HEAL_MODEL_TIMEOUT if it is slow` };
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  // The AI SDK's gateway wraps the failed call in an error of its own.
  const error = [thrown, (thrown as Error | undefined)?.cause].find(APICallError.isInstance);
  if (!error) return { kind: 'outage', what: 'failed. Check HEAL_MODEL', detail: message };
  const reported = errorIn(error.responseBody);
  const detail = reported?.message ?? message;
  const whole = reported?.whole ?? error.responseBody ?? '';
  // OpenRouter sends its 200 before the model starts, so a later failure is in the body alone.
  const status = error.statusCode === 200 ? (reported?.status ?? 200) : error.statusCode;
  if (status === undefined)
    return { kind: 'outage', what: 'could not be reached. Check HEAL_BASE_URL, and that the server runs', detail };
  const fault = (kind: Fault['kind'], what: string, cure: string): Fault => ({
    kind,
    what: `${what} (HTTP ${status}). ${cure}`,
    detail,
    retryAfter: retryAfterOf(error.responseHeaders ?? {}, whole),
  });
  if ([200, 400, 403].includes(status) && reported && MODERATION.test(whole)) return { ...FILTERED, detail };
  if (status < 300 && reported) return fault('outage', 'sent an error', "Check HEAL_BASE_URL and the server's log");
  if (status < 300) return fault('outage', 'sent something that is not a chat completion', 'Check HEAL_BASE_URL');
  // Gemini answers 400 to a bad key.
  if (status === 401 || status === 403 || (status === 400 && /\bAPI key\b/i.test(detail)))
    return fault('setup', 'refused the key', 'Check HEAL_API_KEY');
  if (status === 402 || error.responseBody?.includes('insufficient_quota'))
    return fault('setup', 'has no credit left', "Check the account's billing");
  // OpenRouter answers 404 when no provider of a model supports an output mode.
  if (status === 404 && !/tool|response_format|parameter/i.test(detail))
    return fault(
      'setup',
      'was not found',
      'Check HEAL_MODEL, and that HEAL_BASE_URL ends as the server expects, often in /v1',
    );
  if (status === 429) return fault('busy', 'is limiting requests', 'Use fewer workers, or raise the limit');
  if (status === 408 || status > 501) return fault('busy', 'is not available', 'Check the server');
  const suspects = suspectsIn(`${detail} ${whole}`, error.requestBodyValues);
  if (suspects.length > 0) {
    const cure = 'Check what the provider or a gateway adds to the request';
    return { ...fault('mode', 'rejected a parameter', cure), suspects };
  }
  // llama.cpp answers 500 to an output mode that it was not started for.
  if (status >= 500) return fault('mode', 'had a server error', "Check the server's log");
  return fault('mode', 'rejected the request', 'Check that HEAL_MODEL names a chat model');
}

/** Servers word a rejection in many ways, but all name the parameter. The cap may be named by either of its names. */
function suspectsIn(said: string, sent: unknown): Quirk[] {
  const cap = (sent as { max_completion_tokens?: number } | undefined)?.max_completion_tokens
    ? 'no-max-completion-tokens'
    : 'no-max-tokens';
  const named = said.match(/\b(temperature|max_(completion_|output_)?tokens)\b/gi) ?? [];
  return named.map((name) => (/^max/i.test(name) ? cap : 'no-temperature'));
}

function retryAfterOf(headers: Record<string, string>, body: string): number | undefined {
  const header = headers['retry-after'] ?? '';
  const readings = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    // Gemini says it in the body.
    Number(/"retryDelay":"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  const ms = readings.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}
