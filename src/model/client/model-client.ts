import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../config/schema.js';
import type { RunLedger } from '../../engine/run-ledger.js';
import type { WorkerEvent } from '../../events/worker-event.js';
import { type CleanText, LENGTH, tidier } from '../scrub.js';
import type { Model } from './adapt-model.js';
import { Budget } from './budget.js';
import { endpointOf, type Role } from './endpoint.js';
import { cutOff, type Fault, FILTERED, faultOf, NONSENSE } from './fault.js';
import { ModelBreaker } from './model-breaker.js';
import { type OutputMode, OutputModes } from './output-modes.js';
import { type Quirk, Quirks } from './quirks.js';
import type { Reply } from './reply.js';
import { answerIn, type Prompt, request } from './request.js';

const BACKOFF_MS = 300; // Before the first retry, so that a busy server can catch up.
const ANSWER = { shortest: 32, longest: 2000 }; // Tokens: enough to answer, and for a reasoning model to think.
const SCREENSHOT_TOKENS = 1000; // About what providers count for one small screenshot.
const BYTES_IN_A_TOKEN = 4; // The usual estimate.

const NEAR_THE_CAP = 0.9; // Servers count a few tokens apart. A reply cut off earlier met the server's own limit.

export interface ModelDeps {
  settings: Settings;
  ledger: RunLedger;
  /** Gets `model-call` and `degraded` events. */
  emit(event: WorkerEvent): void;
  /** The memory's folder, where a model's output mode and quirks are kept. */
  stateDir: string;
}

/** The model gave no answer. The reason has already been reported as `degraded`. */
export class NoAnswer extends Error {}

const RETRIES = 2;

const UNSOUND: Fault = {
  kind: 'prompt',
  what: 'kept giving picks that did not stand up to being asked again, and picks no more in this run. Set a stronger HEAL_MODEL',
};

interface Call<Value> {
  role: Role;
  endpoint: { label: string; model: Model };
  breaker: ModelBreaker;
  prompt: Prompt<Value>;
}

/** A reply, and the tokens that it was allowed. */
type Capped = Reply & { cap: number };

/** Gets answers for one step, within the budgets and behind the circuit breaker. */
export class ModelClient {
  readonly tidy: CleanText;
  private readonly budget: Budget;
  private readonly modes: OutputModes;
  private readonly quirks: Quirks;
  private last: { label: string; mode: OutputMode } | undefined;

  constructor(private readonly deps: ModelDeps) {
    this.tidy = tidier(deps.settings);
    this.budget = new Budget(deps.settings, deps.ledger);
    this.modes = new OutputModes(deps.settings, deps.ledger, deps.stateDir);
    this.quirks = new Quirks(deps.settings, deps.ledger, deps.stateDir);
  }

  serves(role: Role): boolean {
    return endpointOf(role, this.deps.settings) !== undefined;
  }

  /** Who gave the latest answer. A model may be good in one output mode, and useless in another. */
  get speaker(): string {
    return `${this.last?.label} (output mode ${this.last?.mode})`;
  }

  /** Throws `NoAnswer`. */
  async ask<Value>(role: Role, prompt: Prompt<Value>): Promise<Value> {
    const { settings, ledger } = this.deps;
    const endpoint = endpointOf(role, settings);
    if (!endpoint) throw new NoAnswer(`No model has the role ${role}.`);
    const breaker = new ModelBreaker(endpoint.label, ledger, settings.breakerCooldown);
    const whyOpen = breaker.whyOpen();
    if (whyOpen) throw new NoAnswer(whyOpen);
    if ('unusable' in endpoint) throw this.giveUp(endpoint.label, breaker, { kind: 'setup', what: endpoint.unusable });
    const call = { role, endpoint, breaker, prompt };

    let fault = UNSOUND;
    for (const mode of this.modes.toTry(endpoint.label, prompt.isExamined)) {
      const outcome = await this.answer(call, mode);
      if ('value' in outcome) {
        this.last = { label: endpoint.label, mode };
        this.modes.note({ ...this.last, was: 'readable', isExamined: prompt.isExamined });
        breaker.noteSuccess();
        return outcome.value;
      }
      fault = outcome;
      if (fault.kind !== 'mode') break;
    }
    throw this.giveUp(endpoint.label, breaker, fault);
  }

  /** Notes whether the latest pick stood up to being asked again. */
  judge(was: 'sound' | 'unsound'): void {
    if (this.last) this.modes.note({ ...this.last, was, isExamined: true });
  }

  /** Says so once in a run for each `key`. */
  degrade(reason: string, key: string = reason): NoAnswer {
    if (this.deps.ledger.claim(`degraded ${key}`)) this.deps.emit({ type: 'degraded', part: 'model', reason });
    return new NoAnswer(reason);
  }

  /** Asks in one output mode, and again for each quirk that the server shows. */
  private async answer<Value>(call: Call<Value>, mode: OutputMode): Promise<{ value: Value } | Fault> {
    const { label } = call.endpoint;
    const quirks = this.quirks.of(label);
    for (;;) {
      const reply = await this.sendPatiently(call, mode, quirks);
      if (!('text' in reply)) {
        const suspect = reply.suspects?.find((quirk) => !quirks.has(quirk));
        if (!suspect) return reply;
        quirks.add(suspect);
        continue;
      }
      // An error may name a parameter in passing, so only a reply proves a quirk.
      this.quirks.note(label, quirks);
      if (reply.end === 'filtered') return FILTERED;
      const value = answerIn(reply, call.prompt);
      if (value !== undefined) return { value };
      if (reply.end !== 'cut-off') return NONSENSE;

      const { cap, outputTokens = cap } = reply;
      const { left, variable } = this.budget.tokens();
      const hasCap = !quirks.has('no-max-tokens') || !quirks.has('no-max-completion-tokens');
      if (hasCap && cap === ANSWER.longest && !quirks.has('thinks-long')) {
        this.quirks.note(label, quirks.add('thinks-long'));
        if (left - sizeOf(call.prompt) > cap) continue;
      }
      const isOurs = hasCap && outputTokens >= cap * NEAR_THE_CAP;
      return cutOff(isOurs ? variable : "the server's context length or its limit on a reply");
    }
  }

  private async sendPatiently(call: Call<unknown>, mode: OutputMode, quirks: Set<Quirk>): Promise<Capped | Fault> {
    for (let retries = 0; ; retries++) {
      const pause = call.breaker.pauseLeft();
      if (pause > 0 && pause >= this.budget.time().left) throw this.outOf(this.budget.time().limit);
      if (pause > 0) {
        await sleep(pause + 1);
        this.budget.spend({ tokens: 0, ms: pause });
      }
      const reply = await this.send(call, mode, quirks);
      if ('text' in reply || (reply.kind !== 'busy' && reply.retryAfter === undefined)) return reply;
      const wait = reply.retryAfter ?? BACKOFF_MS * 2 ** retries;
      call.breaker.pause(wait);
      if (retries === RETRIES || wait >= this.budget.time().left) return { ...reply, kind: 'busy' };
    }
  }

  private async send(
    { role, endpoint, prompt }: Call<unknown>,
    mode: OutputMode,
    quirks: Set<Quirk>,
  ): Promise<Capped | Fault> {
    const { modelTimeout, inputPrice, outputPrice } = this.deps.settings;
    const estimate = sizeOf(prompt);
    const reserved = estimate + ANSWER.shortest;
    const exhausted = this.budget.reserve(reserved);
    if (exhausted) throw this.outOf(exhausted);

    const time = this.budget.time();
    const room = ANSWER.shortest + Math.max(0, this.budget.tokens().left);
    const cap = quirks.has('thinks-long') ? room : Math.min(ANSWER.longest, room);
    const limits = { ms: Math.min(modelTimeout, time.left), outputTokens: cap, quirks };
    const started = Date.now();
    let reply: Reply;
    try {
      reply = await request(endpoint.model, prompt, mode, limits);
    } catch (error) {
      this.budget.spend({ tokens: -reserved, ms: Date.now() - started });
      // A model that is only slow is not at fault when the last of a budget runs out under it.
      const wasCutShort = (error as Error | undefined)?.name === 'TimeoutError' && limits.ms < modelTimeout;
      if (wasCutShort && this.last) throw this.outOf(time.limit);
      return faultOf(error, limits.ms);
    }
    const ms = Date.now() - started;
    const { inputTokens = estimate, outputTokens = reply.end === 'cut-off' ? cap : tokensIn(reply.text) } = reply;
    this.budget.spend({ tokens: inputTokens + outputTokens - reserved, ms });
    const isPriced = inputPrice !== undefined || outputPrice !== undefined;
    const cost = (inputTokens * (inputPrice ?? 0) + outputTokens * (outputPrice ?? 0)) / 1e6;
    const model = endpoint.model.modelId;
    this.deps.emit({
      type: 'model-call',
      call: { role, model, inputTokens, outputTokens, ms, ...(isPriced && { cost }) },
    });
    return { ...reply, cap };
  }

  private outOf(limit: string): NoAnswer {
    return this.degrade(`The model's budget of ${limit} is used up.`);
  }

  private giveUp(label: string, breaker: ModelBreaker, { kind, what, detail }: Fault): NoAnswer {
    const said = detail ? ` The error was ${JSON.stringify(this.tidy(detail, LENGTH.error))}.` : '';
    const reason = `The model ${label} ${what}.${said}`;
    if (kind === 'prompt') {
      breaker.noteSuccess();
      return this.degrade(reason, `${label} ${what}`);
    }
    breaker.open(reason, { lasting: kind === 'setup' });
    return this.degrade(reason, label);
  }
}

const sizeOf = ({ instructions, text, picture }: Prompt<unknown>): number =>
  tokensIn(instructions + text) + (picture ? SCREENSHOT_TOKENS : 0);

/** For budgets, and for servers that report no usage. */
const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_IN_A_TOKEN);
