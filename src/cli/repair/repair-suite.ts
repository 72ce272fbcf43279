import { join } from 'node:path';
import type { Decisions } from '../../decisions/decisions.js';
import type { AgentLink } from '../../events/pause.js';
import { fitTogether } from '../../patch/fit-together.js';
import { ExplainedError } from '../../portable/errors.js';
import type { Questions } from '../questions.js';
import type { Attempt } from './attempt.js';
import { readLastRun } from './last-run.js';
import { OfferJudge } from './offer-judge.js';
import { keyOfOffer, makeOffers, type Offer } from './offers.js';
import { mendRaces } from './races/mend-races.js';
import type { RepairResult } from './result.js';
import { describeOffers, toResult } from './result.js';
import { Review } from './review.js';
import type { Runner } from './runner.js';
import { Search } from './search.js';

export interface RepairOptions {
  decisions: Decisions;
  /** With none, every proven edit is taken. */
  questions: Questions | undefined;
  fromLastRun: boolean;
  isPatient: boolean;
  /** A changed wording, address or request name that looks meant is tried, and proven like any other edit. */
  mayExpect?: boolean;
  /** The tests that pass are run again with the app's responses delayed. */
  suspectsAll?: boolean;
  agent?: AgentLink;
}

export interface Repaired {
  result: RepairResult;
  offers: Offer[];
  attempts: Attempt[];
}

/** Searches, proves and asks, until the user has judged every edit. The sources change only at the end. */
export async function repairSuite(runner: Runner, options: RepairOptions): Promise<Repaired> {
  const { decisions, questions, fromLastRun, isPatient, agent, mayExpect = false, suspectsAll = false } = options;
  const { root, reportDir, scratch } = runner.setting;
  const lastRun = readLastRun(reportDir);
  if (fromLastRun && !lastRun)
    throw new ExplainedError(`there is no last run in ${reportDir}. Run the tests first, or leave out --last-failed.`);
  const failing = lastRun?.failing ?? [];
  const search = new Search(runner, {
    failing: failing.map(({ id }) => id),
    rejected: decisions.rejectedIds,
    allowed: [],
    mayExpect,
    ledgerPath: join(scratch, 'ledger.jsonl'),
    isPatient,
    agent,
  });
  search.noteWaited(lastRun?.findings ?? []);
  const first = fromLastRun ? await runner.chosenAmong(failing) : undefined;
  if (first?.length !== 0) await search.start(first);

  const races = await mendRaces(runner, search.attempts, suspectsAll);
  const judge = new OfferJudge(runner);
  const review = questions && new Review(runner, questions, decisions);
  for (;;) {
    // What was tried for a test that only ran ahead of an answer is beside the point.
    const attempts = search.attempts.map((attempt): Attempt => {
      const cause = races.causes.get(attempt.test.id);
      return cause ? { ...attempt, cause, outcome: 'failed', findings: [], guesses: [] } : attempt;
    });
    const others = await makeOffers(root, attempts, (line) => runner.say(line));
    const waits = races.offers.filter((wait) => fitTogether([...others, wait].map(({ change }) => change)));
    const made = [...others, ...waits].filter((offer) => !decisions.rejectedIds.includes(keyOfOffer(offer)));
    const offers = await judge.judge(made, attempts);
    const edits = describeOffers(offers, reportDir);
    const retry = await review?.ask(offers, edits, attempts);
    if (retry) {
      await search.reconsider(retry.guess, retry.verdict);
      continue;
    }
    const taken = offers.filter((offer) => (review ? review.accepts(offer) : !offer.unproven));
    const outcome = await judge.outcomeWith(taken, attempts);
    if (runner.setting.signal?.aborted) throw new ExplainedError('interrupted, so nothing was changed.');
    runner.write(taken.map(({ change }) => change));
    const result = toResult({
      edits,
      offers,
      taken,
      attempts,
      flaky: search.flaky,
      notJudged: races.notJudged,
      ...outcome,
      ranOutOfTime: runner.runs.ranOutOfTime,
    });
    return { result, offers, attempts };
  }
}
