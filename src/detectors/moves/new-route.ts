import { describePage } from '../../driver/questions.js';
import type { Applied } from '../../engine/detector.js';
import { editBehind } from '../../engine/meant-change.js';
import { pageProblem } from '../../engine/page-problem.js';
import { until } from '../../engine/pause.js';
import { HISTORY_MS } from '../../locate/choosers/find-proposals.js';
import { hasAppeared } from '../has-appeared.js';
import { idOfMove, isPassedOver, type Move } from './move.js';

const LOAD_MS = 5000; // For a page that has loaded to show its content.

/** The address that the test has opened is no longer its page, and the app's history has another route in its place. */
export const newRoute: Move = async (situation, trial) => {
  const { driver, record, look, test, clock } = situation;
  const load = trial.tries.latestLoad;
  const url = load?.context.step.url;
  const id = idOfMove(situation, 'route');
  if (!url || !record || !driver.navigation || look.count > 0 || isPassedOver(trial, id)) return undefined;
  const { reason } = (await pageProblem(driver, record, await describePage(driver, []))) ?? {};
  const isGone =
    reason?.key === 'http-error'
      ? reason.status === 404
      : reason?.key === 'page-refuses' || reason?.key === 'other-page';
  if (!isGone) return undefined;

  const history = await trial.history();
  // A router may put an address together from its segments.
  const path = new URL(url, 'http://localhost/').pathname.replace(/\/$/, '');
  const routes = [...new Set([path, ...(path.match(/\/[^/\d]+(?=\/|$)/g) ?? [])])].filter(
    (route) => route && url.includes(route),
  );
  const successors = await clock.aside(HISTORY_MS, () => Promise.all(routes.map(history.successorOf)));
  const at = successors.findIndex((successor) => successor !== undefined && /^(\/[\w.-]+)+$/.test(successor));
  const from = routes[at];
  const to = successors[at];
  if (!from || !to) return undefined;

  const apply = async (): Promise<Applied> => {
    const renewed = url.replace(from, () => to);
    test.timeline.forgetSince(test.timeline.latestBeganAt);
    await driver.navigation?.open(renewed);
    test.records.navigation.notePassed({ url: renewed, mode: 'navigate' });
    if (!(await until(LOAD_MS, () => hasAppeared(situation))))
      return { worked: false, why: { key: 'not-revealed' }, moot: true };
    return {
      ...{ worked: true, guess: id, did: `The route ${from} is now ${to}.` },
      suggestion: { kind: 'route', from, to },
      appEdit: await editBehind(test, { of: 'address', before: from, now: to }),
      comparison: { recorded: from, found: to, evidence: [] },
    };
  };
  return {
    problem: `The route ${from} is gone.`,
    earlier: load,
    remedies: [{ name: 'change-route', plan: `open ${to}`, isTry: true, tentative: true, apply }],
  };
};
