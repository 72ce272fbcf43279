import type { Driver } from '../driver/driver.js';
import { frameOf } from '../engine/detector.js';
import { now, until } from '../engine/pause.js';
import { Settling } from '../engine/settling.js';
import type { TestContext } from '../engine/step.js';
import type { LoggedStep } from '../engine/step-log.js';
import type { Arrival, Experiment } from '../events/experiment.js';
import { arrivalsSince, lookAround } from './arrivals.js';
import { Delays } from './delays.js';

const DELAY_SHARE = 0.75; // Of a step's timeout, so that one which waits still has time to pass.
const RENDER = { quietMs: 300, mostMs: 2000 }; // For a page to show what an answer has brought.

/** One test's part in an experiment of `repair`: it delays responses, and holds steps back. */
export class Provocation {
  /** By the id of each held step. */
  readonly arrivals: Record<string, Arrival[]> = {};
  private readonly delays: Delays;

  constructor(
    private readonly test: TestContext,
    private readonly experiment: Experiment,
    private readonly timeoutMs = 0,
  ) {
    this.delays = new Delays(test, experiment, DELAY_SHARE * timeoutMs);
  }

  holds({ id }: LoggedStep): boolean {
    return !(id in this.arrivals) && this.experiment.holds.some(({ step }) => step === id);
  }

  /** The selector is empty for a step that has none. */
  async beforeStep(step: LoggedStep, driver: Driver, selector: string): Promise<void> {
    await driver.requests?.guard(this.delays.guard);
    if (!this.holds(step)) return;
    const { test } = this;
    const ids = this.experiment.holds.flatMap((hold) => (hold.step === step.id ? hold.request : []));
    const place = { driver, selector, frame: frameOf({ driver, selector }) };
    const began = now();
    this.arrivals[step.id] = [];
    // An answer that came during this look would seem to have brought nothing.
    const before = await this.delays.letThrough([], () => lookAround(place, test));
    await this.delays.letThrough(ids, async () => {
      await until(2 * this.timeoutMs, () => {
        const answered = test.steps.requests().flatMap(({ id, answeredAt }) => (answeredAt ? id : []));
        return ids.every((id) => answered.includes(id));
      });
      await untilStill(driver, selector);
      this.arrivals[step.id] = await arrivalsSince(before, place, test);
    });
    test.clock.extend(Math.round(now() - began));
  }

  /** The last writes must reach the server before the page is closed, or a later test would miss them. */
  async end(): Promise<void> {
    const lines = this.delays.end();
    const isAnswered = (): boolean =>
      this.test.steps
        .requests()
        .every(
          ({ line, isWrite, answeredAt, calledOffAt }) =>
            !(isWrite && lines.includes(line)) || answeredAt || calledOffAt,
        );
    await until(this.timeoutMs, isAnswered);
  }
}

/** Other requests are still kept back, so only the page's own changes count. */
async function untilStill(driver: Driver, selector: string): Promise<void> {
  const settling = new Settling(driver, undefined);
  let changedAt = now();
  await until(RENDER.mostMs, async () => {
    const { changes } = settling;
    await settling.look(selector);
    if (settling.changes > changes) changedAt = now();
    return now() - changedAt >= RENDER.quietMs;
  });
}
