import { RunLedger } from '../../engine/run-ledger.js';
import type { Finding } from '../../events/finding.js';
import { nameOfStep, type Trial, WAITED } from '../../events/trial.js';
import { plural } from '../../portable/text.js';
import type { SuiteTest } from '../../repair/runner/step-reporter.js';
import type { LoggedFinding } from '../../reporter/log-entry.js';
import type { Attempt } from './attempt.js';
import { healsOf, isFurther, nextSkipped, passesAlone, toAttempt } from './attempt.js';
import type { Runner } from './runner.js';

const MOST_TRIES = 6; // Runs of one test, each with other guesses. A test that needs more has mostly found a bug.

interface Progress {
  /** Its furthest attempt, and what that passed over. */
  best: Attempt;
  bestSkipped: string[];
  /** What its next run is to pass over. With none, it needs no further run. */
  next: string[] | undefined;
  tries: number;
}

/** Runs the failing tests again and again, each with its next guesses, until no more of them pass. */
export class Search {
  /** The ids of the tests that have failed with nothing tried, and passed with no heal. */
  readonly flaky: Set<string> = new Set();
  private readonly tests = new Map<string, Progress>();
  private round = 0;

  constructor(
    private readonly runner: Runner,
    private readonly trial: Omit<Trial, 'skipped'>,
  ) {}

  get attempts(): Attempt[] {
    return Array.from(this.tests.values(), ({ best }) => best);
  }

  /** A step that an ordinary run refused, or that a test has retried to its end, has had its whole time. */
  noteWaited(findings: LoggedFinding[]): void {
    const ledger = new RunLedger(this.trial.ledgerPath);
    const known = new Set(ledger.read<string>(WAITED));
    const refused = findings.filter(({ finding }) => finding.outcome === 'refused');
    const names = refused.map(({ test, finding }) => nameOfStep(test.project, finding));
    for (const name of new Set(names)) if (!known.has(name)) ledger.add(WAITED, name);
  }

  /** Starts with these tests, or else with the user's choice. */
  async start(tests: SuiteTest[] | undefined): Promise<void> {
    await this.runRound(tests);
    await this.goOn();
  }

  /** Starts the tests that met a guess afresh, now that the user has turned it down or asked for it. */
  async reconsider(guess: string, verdict: 'rejected' | 'allowed'): Promise<void> {
    this.trial[verdict].push(guess);
    for (const progress of this.tests.values()) {
      const met = progress.best.guesses.filter(({ candidates }) => candidates.some(({ id }) => id === guess));
      if (met.length === 0) continue;
      const others = met.flatMap(({ candidates }) => candidates.map(({ id }) => id));
      const kept = progress.bestSkipped.filter((id) => !others.includes(id));
      const next = verdict === 'allowed' ? [...kept, ...others.filter((id) => id !== guess)] : kept;
      Object.assign(progress, {
        next,
        tries: 0,
        best: { ...progress.best, outcome: 'blocked', findings: [], guesses: [] },
      });
    }
    await this.goOn();
  }

  private async goOn(): Promise<void> {
    for (;;) {
      const all = [...this.tests.values()];
      if (!all.some(({ next }) => next) || this.runner.runs.ranOutOfTime) return;
      // What a set-up project or an earlier test of a serial group has blocked may get its turn now.
      await this.runRound(
        all
          .filter(({ next, best }) => next ?? best.outcome === 'blocked')
          .map(({ best }) => ({ ...best.test, entry: best.entry })),
      );
    }
  }

  private async runRound(tests: SuiteTest[] | undefined): Promise<void> {
    this.runner.say(
      `Round ${++this.round}: trying heals and proposals${tests ? ` in ${plural(tests.length, 'test')}` : ''}`,
    );
    const skipped = Object.fromEntries(
      Array.from(this.tests, ([id, { next, bestSkipped }]) => [id, next ?? bestSkipped]),
    );
    const tried = await this.runner.tryOut(tests, { ...this.trial, skipped });
    for (const progress of this.tests.values()) progress.next = undefined;
    const attempts = tried.map(toAttempt);
    for (const line of new Set(attempts.flatMap(({ degraded }) => degraded))) this.runner.say(line);
    for (const attempt of attempts) this.note(attempt, skipped[attempt.test.id] ?? []);
  }

  private note(attempt: Attempt, skipped: string[]): void {
    const { id } = attempt.test;
    const progress = this.tests.get(id) ?? { best: attempt, bestSkipped: skipped, next: undefined, tries: 0 };
    this.tests.set(id, progress);
    const failsAlone = (run: Attempt): boolean => run.outcome === 'failed' && healsOf(run).length === 0;
    if ([passesAlone, failsAlone].every((ending) => [attempt, progress.best].some(ending))) this.flaky.add(id);
    if (isFurther(attempt, progress.best)) Object.assign(progress, { best: attempt, bestSkipped: skipped });
    if (attempt.outcome !== 'failed' || progress.best.outcome === 'passed') return;
    // Only a test that is known to fail gets the moves before its next action, and during a wait.
    const getsMore = !this.trial.failing.includes(id) && attempt.findings.some(({ finding }) => mayBeMoved(finding));
    this.trial.failing.push(id);
    const retried = attempt.findings.filter(({ finding }) => finding.reasonKey === 'retried');
    this.noteWaited(retried);
    if (++progress.tries >= MOST_TRIES) return;
    progress.next =
      retried.length > 0 ? skipped : (nextSkipped(attempt.guesses, skipped) ?? (getsMore ? skipped : undefined));
  }
}

/** The test has left its baseline, or has waited in vain for an address or a request. */
const mayBeMoved = ({ cause, action, isFault, takesBack }: Finding): boolean =>
  (cause?.key.startsWith('left ') || /^waitFor(URL|Re)/.test(action)) && !isFault && !takesBack;
