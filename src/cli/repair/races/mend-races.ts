import type { Experiment } from '../../../events/experiment.js';
import { distinctChanges, fitTogether } from '../../../patch/fit-together.js';
import type { Change } from '../../../patch/fix-plan.js';
import { Sources } from '../../../patch/source/sources.js';
import { plural } from '../../../portable/text.js';
import { answerOrder, withoutWaits } from '../../../races/answer-order.js';
import { findRaces, type Race } from '../../../races/find-races.js';
import { codeOfStep, showRace } from '../../../races/show-race.js';
import { type Attempt, healsOf, passesAlone } from '../attempt.js';
import type { Offer } from '../offers.js';
import type { Runner } from '../runner.js';
import type { Left } from '../why-left.js';
import { Experiments } from './experiments.js';
import { type Cause, type ExperimentPlan, explainFailure, explainIfFailing, provoke } from './find-cause.js';
import { inRounds } from './in-rounds.js';
import { type RaceFix, tryWaits } from './try-waits.js';

const HIDDEN =
  'It fails as it is written, and passed when each action waited for the effect of the one before. No late answer explains that: it may be flaky, or the app may no longer keep users waiting where it did.';

export interface MendedRaces {
  offers: Offer[];
  /** By id, the tests whose cause was found: why each would be left, unless its edits are written. */
  causes: Map<string, Left>;
  /** The ids of the tests that pass, and of which the delay has shown neither a race nor that they are sound. */
  notJudged: string[];
}

/** Finds and mends the races of the tests that fail. With `suspectsAll`, it provokes those that pass too. */
export async function mendRaces(runner: Runner, attempts: Attempt[], suspectsAll: boolean): Promise<MendedRaces> {
  const plans = new Map<string, ExperimentPlan<Cause>>();
  for (const attempt of runner.setting.runner === 'Playwright' ? attempts : []) {
    const plan = experimentPlanFor(attempt, suspectsAll);
    if (plan) plans.set(attempt.test.id, plan);
  }
  const result: MendedRaces = { offers: [], causes: new Map(), notJudged: [] };
  if (plans.size === 0) return result;
  const experiments = new Experiments(runner, await runner.suiteWith(attempts));
  const causes = await inRounds(plans, (due) => {
    runner.say(`Running ${plural(due.size, 'test')} to look for races`);
    return experiments.run(due, []);
  });
  const fixes = await findFixes(runner, experiments, causes);
  for (const attempt of attempts.filter(({ test }) => plans.has(test.id))) {
    const { id } = attempt.test;
    const cause = causes.get(id) ?? { is: 'unclear' };
    if (cause.is === 'unclear' && suspectsAll && passesAlone(attempt)) result.notJudged.push(id);
    if (cause.is === 'bug') result.causes.set(id, { verdict: 'bug', reason: cause.reason });
    if (cause.is === 'hidden') result.causes.set(id, { verdict: 'unknown', reason: HIDDEN });
    if (cause.is !== 'races') continue;
    const ending = fixes.get(id) ? 'Its edits were not written.' : 'No wait that could be written made it pass.';
    result.causes.set(id, {
      verdict: 'unknown',
      reason: `It is flaky. ${cause.races.map(describe).join(' ')} ${ending}`,
    });
    for (const fix of fixes.get(id) ?? []) addOffer(result.offers, fix, attempt);
  }
  return result;
}

function experimentPlanFor(attempt: Attempt, suspectsAll: boolean): ExperimentPlan<Cause> | undefined {
  const { times, order = {}, outcome } = attempt;
  if (!times) return undefined;
  if (passesAlone(attempt)) {
    const plainMs = (times.steps.at(-1)?.beganAt ?? 0) - (times.steps[0]?.beganAt ?? 0);
    const provoked =
      suspectsAll && times.requests.length > 0
        ? provoke(withoutWaits(answerOrder(times)), Math.max(1, Math.round(plainMs)))
        : undefined;
    return times.steps.some(({ heldMs }) => heldMs) ? explainIfFailing(order, provoked) : provoked;
  }
  // Nothing is healed in an experiment, so a test with a stale locator could not pass it.
  const isStale = healsOf(attempt).some(({ finding }) => finding.replacement && !finding.guess);
  const tie = isStale ? undefined : findRaces(order, times)[0]?.tie;
  const isSuspect = outcome === 'failed' ? tie === 'shown' || tie === 'near' : outcome === 'passed' && tie === 'shown';
  return isSuspect ? explainFailure(order, { hasPassed: false, times, arrivals: {} }) : undefined;
}

/** Tests share their page objects, so those whose edits would overlap take turns. */
async function findFixes(
  runner: Runner,
  experiments: Experiments,
  causes: Map<string, Cause>,
): Promise<Map<string, RaceFix[] | undefined>> {
  const sources = new Sources(runner.setting.root);
  const searches = new Map(
    [...causes].flatMap(([id, cause]) => (cause.is === 'races' ? [[id, tryWaits(cause, sources)]] : [])),
  );
  return inRounds(searches, async (due) => {
    const changes: Change[] = [];
    const fitting = new Map<string, Experiment>();
    for (const [id, trial] of due) {
      if (!fitTogether([...changes, ...trial.changes])) continue;
      changes.push(...trial.changes);
      fitting.set(id, trial.experiment);
    }
    const edits = distinctChanges(changes);
    runner.say(`Running ${plural(fitting.size, 'test')} to try waits, with ${plural(edits.length, 'edit')}`);
    const seen = await experiments.run(fitting, edits);
    return new Map([...seen].map(([id, { hasPassed }]) => [id, hasPassed]));
  });
}

function addOffer(offers: Offer[], { race, change }: RaceFix, { test }: Attempt): void {
  const same = offers.find((offer) => offer.change.id === change.id);
  if (same) return void same.change.tests.push(test);
  const fits = fitTogether([...offers.map((offer) => offer.change), change]);
  if (fits) offers.push({ change: { ...change, tests: [test] }, kind: 'wait', findings: [], race: describe(race) });
}

/** How far ahead it ran is left out, since that is the delay's doing. */
const describe = (race: Race): string =>
  race.isLateWait
    ? showRace(race).sentence
    : `${codeOfStep(race.step)} does not wait for ${race.request.line}, and the test fails if that answers late.`;
