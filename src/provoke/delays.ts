import type { RequestGuard } from '../driver/capabilities.js';
import { readRequest } from '../effects/read-request.js';
import { CHECK_MS, now, pause, within } from '../engine/pause.js';
import type { TestContext } from '../engine/step.js';
import type { LoggedStep } from '../engine/step-log.js';
import { isForData } from '../engine/timeline.js';
import type { Experiment } from '../events/experiment.js';
import { WAITING_MS } from '../races/answer-order.js';

const BLOCKED_MS = 400; // A page that is silent for so long after an XHR has sent a synchronous one.

interface Delayed {
  line: string;
  since: number;
  release(): void;
}

/**
 * Keeps the app's requests in the browser for a while, so that their answers come late. A step that does not wait runs
 * ahead of them. One that waits gains nothing from the rest of the delay, so the test spends only `spareMs` on that.
 */
export class Delays {
  private delayed: Delayed[] = [];
  private spareMs: number;
  private isOver = false;
  private isWatching = false;
  /** The lines of the requests that stop the page until they are answered, so that nothing can run ahead of them. */
  private readonly blocking = new Set<string>();
  /** The requests that a held step is waiting for. */
  private wanted: { ids: string[]; since: number } | undefined;

  constructor(
    private readonly test: TestContext,
    private readonly experiment: Experiment,
    private readonly delayMs: number,
  ) {
    this.spareMs = experiment.spareMs && Math.max(experiment.spareMs, delayMs);
  }

  readonly guard: RequestGuard = async (request, isOwn) => {
    const [call] = isOwn && isForData(request) ? readRequest(request) : [];
    const line = call && this.test.baseline.hide(call.line, 'address');
    const { delayed } = this.experiment;
    if (!line || this.isOver || this.blocking.has(line) || !(delayed === 'all' || delayed.includes(line))) return true;
    if (request.type === 'xhr' && (await this.isBlocked())) this.blocking.add(line);
    else await this.delay(line);
    return true;
  };

  /** Lets just these requests through while `work` goes on, so that what then changes is their doing. */
  async letThrough<Result>(ids: string[], work: () => Promise<Result>): Promise<Result> {
    this.wanted = { ids, since: now() };
    return work().finally(() => {
      this.wanted = undefined;
    });
  }

  /** Gives the lines of the requests that were still kept back. */
  end(): string[] {
    const lines = this.delayed.map(({ line }) => line);
    this.isOver = true;
    this.release(this.delayed);
    return lines;
  }

  private async isBlocked(): Promise<boolean> {
    const { steps, timeline } = this.test;
    const isActing = steps.steps.some(({ kind, isUnderWay }) => kind === 'action' && isUnderWay);
    const reply = isActing && timeline.driver?.count(':root').then(() => true);
    return Boolean(reply) && !(await within(BLOCKED_MS, Promise.resolve(reply)));
  }

  private delay(line: string): Promise<void> {
    if (this.isOver) return Promise.resolve();
    return new Promise((release) => {
      this.delayed.push({ line, since: now(), release });
      if (!this.isWatching) void this.watch();
    });
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    while (this.delayed.length > 0) {
      const began = now();
      await pause(CHECK_MS);
      const took = Math.round(now() - began);
      // The delay must not use up the test's time.
      this.test.clock.extend(took);
      if (this.waitedMs() > 0) this.spareMs -= took;
      this.release(this.due());
    }
    this.isWatching = false;
  }

  private due(): Delayed[] {
    const { delayed, wanted, delayMs } = this;
    const sent = wanted ? this.test.steps.requests().filter(({ id }) => wanted.ids.includes(id)) : [];
    // One that has yet to be sent may follow from any of the others.
    if (wanted && sent.length === wanted.ids.length)
      return delayed.filter(({ line }) => sent.some((request) => request.line === line));
    const waitedMs = this.waitedMs();
    const isImpatient = wanted !== undefined || this.spareMs <= 0 || waitedMs >= delayMs;
    return delayed.filter(({ since }) => {
      const keptMs = now() - since;
      return keptMs >= delayMs || (isImpatient && Math.min(keptMs, waitedMs) >= WAITING_MS);
    });
  }

  /** For how long the test has done nothing but wait for the page. A sleep is no such wait. */
  private waitedMs(): number {
    const { steps, changedAt } = this.test.steps;
    if (this.wanted) return now() - this.wanted.since;
    const underWay = steps.filter(({ isUnderWay }) => isUnderWay);
    return underWay.length > 0 && underWay.every(mayWait) ? now() - changedAt : 0;
  }

  private release(due: Delayed[]): void {
    this.delayed = this.delayed.filter((request) => !due.includes(request));
    for (const request of due) request.release();
  }
}

/** An action that has its element may just be slow, as on an animation or when it types key by key. */
const mayWait = ({ kind, beganAt }: LoggedStep): boolean => kind !== 'action' || beganAt === undefined;
