import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { CANARIES } from '../../src/model/wording/canaries.js';

/** An OpenAI-compatible server on loopback. `answer` stands for the model, and may be replaced at any time. */
export class ModelServer {
  url = '';
  /** `{ role, mode, instructions, text, entries, words, canary, pictures, headers, path, body, at }` for every request. */
  requests = [];
  /** The output modes that it has. It rejects the others, as real servers do. */
  modes = ['json-schema', 'tool', 'prompt'];
  /**
   * Gets the request. It gives the value of the answer's field, `{ content }` for the raw text of a reply,
   * `{ status, headers, body }` for a raw response, or `NEVER`.
   */
  answer = picks(() => undefined);
  #server = createServer((request, response) => this.#serve(request, response));

  async start(port = 0) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}/v1`;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** The variables that point a run at this server. */
  get env() {
    return { HEAL_MODEL: 'test-model', HEAL_BASE_URL: this.url };
  }

  /** The requests that were no canaries. */
  get questions() {
    return this.requests.filter(({ canary }) => !canary);
  }

  /** Everything that it was sent, but for headers. */
  get transcript() {
    return JSON.stringify(this.requests.map(({ body }) => body));
  }

  async #serve(incoming, response) {
    const request = { ...parse(await json(incoming)), headers: incoming.headers, path: incoming.url, at: Date.now() };
    this.requests.push(request);
    const answer = this.modes.includes(request.mode)
      ? await this.answer(request)
      : httpError(400, `${request.mode} is not supported`);
    if (answer === NEVER) return;
    const { status, headers, body } = answer?.status ? answer : { status: 200, body: completion(request, answer) };
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }
}

export const NEVER = Symbol('no response');

export const httpError = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });

/** A raw completion with this message. `choice` adds to its one choice, such as a `finish_reason` or an `error`. */
export const completionOf = (message, choice = {}, usage = undefined) => ({
  status: 200,
  body: {
    choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: 'stop', ...choice }],
    usage,
  },
});

/** A server that gives `rejections[name]` to a request with that parameter, and otherwise `answer`. */
export const rejecting = (rejections, answer) => (request) =>
  Object.entries(rejections).find(([name]) => name in request.body)?.[1] ?? answer(request);

/** A model that thinks for this many tokens before its `answer`, and is cut off at a lower cap with `content`. */
export const thinking =
  (tokens, answer, content = null) =>
  (request) => {
    const cap = request.body.max_tokens ?? request.body.max_completion_tokens ?? tokens;
    if (cap >= tokens) return answer(request);
    return completionOf({ content }, { finish_reason: 'length' }, { prompt_tokens: 10, completion_tokens: cap });
  };

/**
 * A model that picks the entry that `choose(entries, request)` gives, else "none". It knows the canaries, and
 * takes other wordings for the same if `isSame(a, b)`.
 */
export function picks(choose, { className = 'unknown', explanation = 'The page changed.', isSame = () => true } = {}) {
  return (request) => {
    if (request.role === 'wording') return request.canary?.meaning ?? (isSame(...request.words) ? 'same' : 'different');
    if (request.role === 'triage') return className;
    if (request.role === 'root-cause') return explanation;
    return (choose(request.entries, request) ?? request.entries.find(({ text }) => text === 'none')).number;
  };
}

/** A model that picks the entry with this text in it, wherever it is, and otherwise "none". */
export const picksText = (wanted, others) =>
  picks((entries) => entries.find(({ text }) => text.includes(wanted)), others);

const FIELDS = { wording: 'effect', locator: 'pick', vision: 'pick', triage: 'class', 'root-cause': 'explanation' };

function parse(body) {
  const [{ content: instructions }, { content }] = body.messages;
  const parts = typeof content === 'string' ? [{ text: content }] : content;
  const text = parts.map((part) => part.text ?? '').join('');
  const pictures = parts.flatMap((part) => part.image_url?.url ?? []);
  const asked = Object.keys(FIELDS).find((role) => instructions.includes(`{"${FIELDS[role]}":`));
  const entries = [...text.matchAll(/^ *(\d+)\. (.*)$/gm)].map(([, number, text]) => ({
    number: Number(number),
    text,
  }));
  const mode = (body.response_format && 'json-schema') || (body.tools && 'tool') || 'prompt';
  const words = [...text.matchAll(/^[AB]: (.*)$/gm)].map(([, quoted]) => JSON.parse(quoted));
  const canary = CANARIES.find(({ before, now }) => before === words[0] && now === words[1]);
  return { role: pictures.length ? 'vision' : asked, mode, instructions, text, entries, words, canary, pictures, body };
}

function completion({ role, mode, instructions, text, body }, answer) {
  const content = answer?.content ?? JSON.stringify({ [FIELDS[role]]: answer });
  const call = { id: 'call', type: 'function', function: { name: 'answer', arguments: content } };
  const callsTool = mode === 'tool' && answer?.content === undefined;
  const message = { role: 'assistant', ...(callsTool ? { tool_calls: [call] } : { content }) };
  const tokens = (said) => Math.ceil(said.length / 4);
  return {
    model: body.model,
    choices: [{ index: 0, message, finish_reason: callsTool ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: tokens(instructions + text), completion_tokens: tokens(content) },
  };
}
