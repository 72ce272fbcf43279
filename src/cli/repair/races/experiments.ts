import { EXPERIMENTS_VARIABLE, type Experiment } from '../../../events/experiment.js';
import type { WorkerEvent } from '../../../events/worker-event.js';
import type { Change } from '../../../patch/fix-plan.js';
import type { EditedSuite } from '../../../repair/edited-suite.js';
import { findingsIn, readBatches, timesIn } from '../../../reporter/read-events.js';
import type { Runner } from '../runner.js';
import type { Observation } from './find-cause.js';

const TIME_SHARE = 0.5; // Of what is left, so that the proof gets its turn.

/** Runs tests with their responses delayed, and nothing healed. */
export class Experiments {
  constructor(
    private readonly runner: Runner,
    private readonly suite: EditedSuite,
  ) {}

  /** Both go by the ids of tests. One that was kept from running has no result. */
  async run(experiments: Map<string, Experiment>, changes: Change[]): Promise<Map<string, Observation>> {
    const tests = this.suite.tests.filter(({ id }) => experiments.has(id));
    const env = this.runner.envWith(EXPERIMENTS_VARIABLE, Object.fromEntries(experiments));
    const results = await this.suite.run(changes, tests, TIME_SHARE, { env, args: this.runner.onceEach });
    const observations = new Map<string, Observation>();
    for (const { id } of tests) {
      const { outcome, events = [] } = results.get(id) ?? {};
      if (outcome === 'passed' || outcome === 'failed')
        observations.set(id, toObservation(outcome === 'passed', readBatches(events)));
    }
    return observations;
  }
}

function toObservation(hasPassed: boolean, events: WorkerEvent[]): Observation {
  const { times = { steps: [], requests: [], endedAt: 0 }, arrivals = {} } = timesIn(events);
  return { hasPassed, times, arrivals, fault: findingsIn(events).find(({ isFault }) => isFault)?.reason };
}
