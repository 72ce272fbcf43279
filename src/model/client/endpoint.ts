import { createOpenAI } from '@ai-sdk/openai';
import type { wrapLanguageModel } from 'ai';
import type { Settings } from '../../config/schema.js';
import type { ModelCall } from '../../events/worker-event.js';

export type Role = ModelCall['role'];
type Model = Parameters<typeof wrapLanguageModel>[0]['model'];

export interface Endpoint {
  model: Model;
  /** Such as `qwen3 at localhost:11434`. Breakers and output modes are kept under it. */
  label: string;
  /** Set when no request can succeed, so that none is sent. */
  unusable?: string;
}

const OPENAI = 'https://api.openai.com/v1';
const PREFIXES = { locator: 'locator', triage: 'triage', vision: 'vision', 'root-cause': 'rootCause' } as const;

/** Whom a role asks, or `undefined` if it is switched off or has no model. */
export function endpointOf(role: Role, settings: Settings, env: NodeJS.ProcessEnv = process.env): Endpoint | undefined {
  const prefix = PREFIXES[role];
  const model = settings[`${prefix}Model`] ?? settings.model;
  if (!model || !(role === 'vision' ? settings.vision : settings.modelRoles.includes(role))) return undefined;
  // A server may refuse pictures and still serve text, so the two do not share a breaker.
  const suffix = role === 'vision' ? ' (vision)' : '';
  if (typeof model !== 'string')
    return { model: model as Model, label: `${model.modelId} of ${model.provider}${suffix}` };

  const url = new URL(settings[`${prefix}BaseUrl`] ?? settings.baseUrl ?? OPENAI);
  // A key goes only to the server that it was given for.
  const serves = (address: string): boolean => url.origin === new URL(address).origin;
  const apiKey =
    settings[`${prefix}ApiKey`] ??
    (serves(settings.baseUrl ?? OPENAI) ? settings.apiKey : undefined) ??
    (serves(OPENAI) ? env.OPENAI_API_KEY : undefined);
  const provider = createOpenAI({
    baseURL: url.origin + url.pathname.replace(/\/(chat\/completions\/?)?$/, ''),
    // Without a key of its own the provider would send OPENAI_API_KEY to any server.
    apiKey: apiKey ?? 'none',
    fetch: (address, init) => fetch(`${address}${url.search}`, init),
  });
  return {
    // Compatible servers have /chat/completions, but seldom the provider's default, /responses.
    model: provider.chat(model),
    label: `${model} at ${url.host}${suffix}`,
    unusable:
      serves(OPENAI) && !apiKey ? 'has no key. Set HEAL_API_KEY, or HEAL_BASE_URL for another server' : undefined,
  };
}
