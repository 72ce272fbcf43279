import type { RunNotes } from '../events/run-notes.js';
import { idOf, type Named } from '../webdriver/report-test.js';

/** One start of a title. */
export interface Turn {
  test: Named & { number: number };
  retry: number;
  /** In another run, its number may go to another test. */
  isUnclear: boolean;
  hasFailed: boolean;
}

/** Tells apart the tests that `startTest` gets with one title and file, by the order in which they start. */
export class DuplicateTitles {
  private readonly latest = new Map<string, Turn>();

  /** `notes` are those of the run, if there is one. */
  next(given: Named, notes: RunNotes | undefined): Turn {
    const idAt = (number: number): string => idOf({ ...given, number });
    const last = this.latest.get(idAt(1));
    const expected = (last?.test.number ?? 0) + 1;
    // What follows a failure is its retry, unless earlier runs have shown that another test comes next.
    const isRetry = last?.hasFailed && !notes?.has(idAt(expected), 'namesake');
    const turn = isRetry ? { ...last, retry: last.retry + 1, hasFailed: false } : another();
    this.latest.set(idAt(1), turn);
    return turn;

    function another(): Turn {
      let number = expected;
      // Processes come to a title in any order.
      for (; notes?.mark(idAt(number), 'taken') === false; number++) notes.mark(idAt(number), 'unclear');
      const isUnclear = number > expected || last?.hasFailed === true || last?.isUnclear === true;
      if (isUnclear) notes?.mark(idAt(number), 'unclear');
      return { test: { ...given, number }, retry: 0, isUnclear, hasFailed: false };
    }
  }
}
