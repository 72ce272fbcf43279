import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AgentLink, AgentRequest, PausedStep, PauseReply } from '../../events/pause.js';
import { ExplainedError } from '../../portable/errors.js';
import type { RepairResult } from '../repair/result.js';
import { PausedWorker } from './paused-worker.js';

export type RepairState =
  | { state: 'running' }
  | { state: 'paused'; pause: number; step: PausedStep }
  | { state: 'ended'; result: RepairResult; aPauseExpired: boolean };

/** A repair that runs between an agent's calls, and whose workers ask it about the steps that they cannot settle. */
export class LiveRepair {
  /** Settles once Playwright has ended, and no unproven edit is left. It never rejects. */
  readonly ended: Promise<void>;
  private readonly stopping = new AbortController();
  private readonly changes = new EventEmitter();
  private readonly pauses = new Map<number, PausedWorker>();
  /** By the step and its candidates, so that the tests which share a locator ask once. */
  private readonly answers = new Map<string, AgentRequest>();
  private aPauseExpired = false;
  private outcome: Promise<RepairResult> | undefined;

  /** `nextId` numbers the pauses, so that a late or repeated answer cannot be taken for one to another step. */
  constructor(
    limitMs: number,
    private readonly nextId: () => number,
    repair: (agent: AgentLink, signal: AbortSignal) => Promise<RepairResult>,
  ) {
    const outcome = this.listenDuring((socket) => repair({ socket, limitMs }, this.stopping.signal));
    const end = (): void => {
      this.outcome = outcome;
      this.changes.emit('change');
    };
    this.ended = outcome.then(end, end);
  }

  get isUnderWay(): boolean {
    return this.outcome === undefined;
  }

  /** The next pause or the result, or `running` if neither comes in time. Throws if the repair could not work. */
  async next(waitMs: number): Promise<RepairState> {
    const signal = AbortSignal.timeout(waitMs);
    for (;;) {
      if (this.outcome) return { state: 'ended', result: await this.outcome, aPauseExpired: this.aPauseExpired };
      for (const [pause, { step }] of this.pauses) return { state: 'paused', pause, step };
      if (signal.aborted) return { state: 'running' };
      await once(this.changes, 'change', { signal }).catch(() => {});
    }
  }

  async ask(pause: number, request: AgentRequest): Promise<Exclude<PauseReply, { type: 'expired' }>> {
    const worker = this.pauses.get(pause);
    const reply = await worker?.ask(request);
    if (!worker || !reply || reply.type === 'expired')
      throw new ExplainedError(`No test is in the pause ${pause}. It may have run out. Call wait_for_repair.`);
    if (reply.type === 'goes-on') {
      this.pauses.delete(pause);
      this.answers.set(keyOf(worker.step), request);
    }
    return reply;
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.ended;
  }

  private async listenDuring(work: (socket: string) => Promise<RepairResult>): Promise<RepairResult> {
    const folder = mkdtempSync(join(tmpdir(), 'heal-'));
    const path = join(process.platform === 'win32' ? '\\\\?\\pipe' : '', folder, 'agent');
    const server = createServer((socket) => void this.admit(socket).catch(() => socket.destroy()));
    try {
      await once(server.listen(path), 'listening');
      return await work(path);
    } finally {
      server.close();
      rmSync(folder, { recursive: true, force: true });
    }
  }

  private async admit(socket: Socket): Promise<void> {
    socket.on('error', () => {});
    const worker = await PausedWorker.greet(socket);
    const earlier = worker && this.answers.get(keyOf(worker.step));
    const isSettled = earlier && (await worker.ask(earlier)).type === 'goes-on';
    // An agent that has let one pause run out is taken to be gone, so the rest do not wait for it.
    if (!worker || isSettled || this.aPauseExpired) return void socket.end();
    const pause = this.nextId();
    this.pauses.set(pause, worker);
    this.changes.emit('change');
    if ((await worker.ended) === 'expired') this.aPauseExpired = true;
    this.pauses.delete(pause);
  }
}

const keyOf = ({ address, action, locator, recorded, candidates }: PausedStep): string =>
  JSON.stringify([address, action, locator, recorded, candidates]);
