import type { AnswerOrder, StepTimes } from '../events/step-times.js';
import { answerOrder, withoutWaits } from '../races/answer-order.js';
import { findRaces } from '../races/find-races.js';
import { showRace } from '../races/show-race.js';
import type { LoggedFlake } from './log-entry.js';
import { timesIn } from './read-events.js';
import type { Attempt } from './run.js';

const NO_RACE = 'It failed and then passed. No step ran ahead of an answer that the passing attempt had first.';
const NOT_SEEN = 'It failed and then passed. No request of the app was seen, so the attempts cannot be compared.';

/** Compares the failed attempts of a test with its green ones. */
export class Flakes {
  /** By the test's id, until it passes. */
  private readonly failed = new Map<string, { times?: StepTimes | undefined; order?: AnswerOrder | undefined }>();

  /** Gives what is now known of the test's flakiness, if anything. */
  add({ test, ending, events }: Attempt): LoggedFlake | undefined {
    const { times, order, race } = timesIn(events);
    if (ending === 'failed') {
      this.failed.set(test.id, { times, order });
      return race && { type: 'flake', test, hasPassed: false, race, reason: race.sentence };
    }
    const failed = this.failed.get(test.id);
    this.failed.delete(test.id);
    if (ending !== 'passed' || !failed) return undefined;
    const [first] =
      times && failed.times ? findRaces(withoutWaits(answerOrder(times, failed.order)), failed.times) : [];
    const shown = first && first.tie !== 'far' ? showRace(first) : undefined;
    const reason = shown?.sentence ?? (times?.requests.length ? NO_RACE : NOT_SEEN);
    return { type: 'flake', test, hasPassed: true, race: shown, reason };
  }
}
