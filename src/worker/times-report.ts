import { factsOf } from '../effects/effect.js';
import type { Departure } from '../effects/find-departure.js';
import { until } from '../engine/pause.js';
import type { TestContext } from '../engine/step.js';
import type { NthStep } from '../engine/step-log.js';
import type { Arrival } from '../events/experiment.js';
import type { ShownRace, StepTimes } from '../events/step-times.js';
import type { WorkerEvent } from '../events/worker-event.js';
import { findRaces } from '../races/find-races.js';
import { showRace } from '../races/show-race.js';
import type { Host } from './host.js';
import type { Outbox } from './outbox.js';

const ANSWER_MS = 2000; // A failed test waits this long at most, to tell how far ahead of an answer it was.

/** Tells the reporter when the steps of an attempt ran, and the user if one of them ran ahead of an answer. */
export class TimesReport {
  private failure: { times: StepTimes; race: ShownRace | undefined } | undefined;

  /** `isWanted`: the times are sent even if the attempt passes. */
  constructor(
    private readonly test: TestContext,
    private readonly outbox: Outbox,
    private readonly host: Host,
    private isWanted: boolean,
  ) {}

  /** A test that fails on a single read ends at once, mostly before the answer that it has missed. */
  async awaitAnswers(): Promise<void> {
    const { steps, baseline } = this.test;
    const isOpen = (): boolean =>
      steps
        .requests()
        .some(({ id, answeredAt, calledOffAt }) => !(answeredAt ?? calledOffAt) && baseline.order?.[id] !== null);
    if (steps.steps.at(-1)?.kind === 'read') await until(ANSWER_MS, () => !isOpen());
  }

  /** For an attempt that has failed. Gives whether a race is the cause. */
  async explain(departure: Departure | undefined): Promise<boolean> {
    const { steps, baseline, effects } = this.test;
    const times = steps.times(wrongAction(this.test, departure?.index));
    const [first] = findRaces(baseline.order ?? {}, times);
    // Any of these shows that more than the timing has changed.
    const hasChanged = effects.hasHeals || this.outbox.hasProposal || departure?.reason.key === 'new-failure';
    const race = first?.tie === 'shown' && !hasChanged ? showRace(first) : undefined;
    this.failure = { times, race };
    this.isWanted = true;
    if (race) await this.host.announce?.('refused', `timing: ${race.sentence}`, undefined);
    return race !== undefined;
  }

  /** Gives its event once. */
  take(arrivals: Record<string, Arrival[]> | undefined): WorkerEvent[] {
    if (!this.isWanted) return [];
    this.isWanted = false;
    const { steps, baseline } = this.test;
    const { times = steps.times(), race } = this.failure ?? {};
    return [{ type: 'times', times, order: baseline.order, race, arrivals }];
  }
}

/** The action whose entry has not stayed as it used to, or else the one at this place in the run. */
function wrongAction({ timeline, baseline }: TestContext, place = -1): NthStep | undefined {
  const run = timeline.observe();
  const usual = baseline.effects.flatMap((effect) => factsOf(effect, 'lost')).map(({ text }) => text);
  const lost = run.flatMap((next) => factsOf(next, 'lost')).find(({ text }) => !usual.includes(text));
  const at = lost
    ? run.findLastIndex(({ action }) => action.name === lost.text && (action.passedAt ?? 0) <= lost.at)
    : place;
  const name = run[at]?.action.name;
  return name ? { name, earlier: run.slice(0, at).filter(({ action }) => action.name === name).length } : undefined;
}
