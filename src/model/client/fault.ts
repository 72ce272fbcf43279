import { APICallError } from 'ai';

/** Why a request gave no answer. */
export interface Fault {
  /**
   * `setup` lasts for the run, `busy` is worth another try, `mode` may be cured by another output mode, and `outage`
   * may pass.
   */
  kind: 'setup' | 'busy' | 'mode' | 'outage';
  /** Completes "The model …", and says what to do. */
  what: string;
  /** The server's own words. They may repeat a key. */
  detail?: string;
  /** In milliseconds. */
  retryAfter?: number | undefined;
}

export const NONSENSE: Fault = {
  kind: 'mode',
  what: 'gave no answer that could be read. Set another HEAL_MODEL',
};

export function faultOf(error: unknown, timeout: number): Fault {
  if (error instanceof Error && error.name === 'TimeoutError')
    return { kind: 'outage', what: `did not answer within ${timeout} ms. Raise HEAL_MODEL_TIMEOUT if it is slow` };
  const detail = error instanceof Error ? error.message : String(error);
  if (!APICallError.isInstance(error)) return { kind: 'outage', what: 'failed. Check HEAL_MODEL', detail };
  const status = error.statusCode;
  if (status === undefined)
    return { kind: 'outage', what: 'could not be reached. Check HEAL_BASE_URL, and that the server runs', detail };
  const fault = (kind: Fault['kind'], what: string, cure: string): Fault => ({
    kind,
    what: `${what} (HTTP ${status}). ${cure}`,
    detail,
    retryAfter: retryAfterOf(error.responseHeaders ?? {}),
  });
  if (status < 300) return fault('outage', 'sent something that is not a chat completion', 'Check HEAL_BASE_URL');
  if (status === 401 || status === 403) return fault('setup', 'refused the key', 'Check HEAL_API_KEY');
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
  // llama.cpp answers 500 to an output mode that it was not started for.
  if (status >= 500) return fault('mode', 'had a server error', "Check the server's log");
  return fault('mode', 'rejected the request', 'Check that HEAL_MODEL names a chat model');
}

function retryAfterOf(headers: Record<string, string>): number | undefined {
  const header = headers['retry-after'] ?? '';
  const readings = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
  ];
  const ms = readings.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}
