import { createOpenAI } from '@ai-sdk/openai';
import type { Settings } from '../../config/schema.js';
import type { ModelCall } from '../../events/worker-event.js';
import { adaptModel, type Model, whyUnsupported } from './adapt-model.js';

export type Role = ModelCall['role'];

/** `unusable` says why no request can succeed, or may be sent. */
export type Endpoint = {
  /** Such as `qwen3 at localhost:11434`. Breakers and output modes are kept under it. */
  label: string;
} & ({ model: Model } | { unusable: string });

const OPENAI = 'https://api.openai.com/v1';
const PREFIXES = { locator: 'locator', triage: 'triage', vision: 'vision', 'root-cause': 'rootCause' } as const;

/** Whom a role asks, or `undefined` if it is switched off or has no model. */
export function endpointOf(role: Role, settings: Settings): Endpoint | undefined {
  const prefix = PREFIXES[role];
  const model = settings[`${prefix}Model`] ?? settings.model;
  if (!model || !(role === 'vision' ? settings.vision : settings.modelRoles.includes(role))) return undefined;
  // A server may refuse screenshots and still serve text, so the two do not share a breaker.
  const suffix = role === 'vision' ? ' (vision)' : '';
  if (typeof model !== 'string') {
    const label = `${model.modelId} of ${model.provider}${suffix}`;
    const unusable = whyUnsupported(model);
    return unusable ? { label, unusable } : { label, model: adaptModel(model) };
  }

  const server = serverOf(prefix, settings);
  if (typeof server === 'string') return { label: model + suffix, unusable: server };
  const { url, apiKey } = server;
  const label = `${model} at ${url.host}${suffix}`;
  if (isSameServer(url, OPENAI) && !apiKey)
    return { label, unusable: 'has no key. Set HEAL_API_KEY, or HEAL_BASE_URL for another server' };
  const provider = createOpenAI({
    baseURL: url.origin + url.pathname.replace(/\/(chat\/completions\/?)?$/, ''),
    // Without a key of its own the provider would send OPENAI_API_KEY to any server.
    apiKey: apiKey ?? 'none',
    fetch: (address, init) => fetch(`${address}${url.search}`, init),
  });
  // Compatible servers have /chat/completions, but seldom the provider's default, /responses.
  return { label, model: provider.chat(model) };
}

/** A role's server with the key that was given for it, or why it is not certain which server is meant. */
function serverOf(
  prefix: (typeof PREFIXES)[Role],
  settings: Settings,
): { url: URL; apiKey: string | undefined } | string {
  const { baseUrl, apiKey, openAiBaseUrl = OPENAI, openAiApiKey } = settings;
  const ownUrl = settings[`${prefix}BaseUrl`] ?? baseUrl;
  const ownKey = settings[`${prefix}ApiKey`];
  const address = ownUrl ?? openAiBaseUrl;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    return 'has no server: OPENAI_BASE_URL is no http or https address. Correct it, or set HEAL_BASE_URL';
  const url = new URL(address);
  // Such a key may be OpenAI's or that server's, and neither may be sent the other's.
  if (!ownUrl && (ownKey ?? apiKey) && !isSameServer(url, OPENAI))
    return 'is not asked, since its key may be for OpenAI or for the server in OPENAI_BASE_URL. Set HEAL_BASE_URL to the right one';
  const keyFor = (server: string, key: string | undefined): string | undefined =>
    isSameServer(url, server) ? key : undefined;
  return { url, apiKey: ownKey ?? keyFor(baseUrl ?? OPENAI, apiKey) ?? keyFor(openAiBaseUrl, openAiApiKey) };
}

const isSameServer = (url: URL, address: string): boolean =>
  URL.canParse(address) && url.origin === new URL(address).origin;
