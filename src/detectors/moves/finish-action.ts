import { factsOf } from '../../effects/effect.js';
import { type Observed, textsOf } from '../../effects/observe.js';
import { reportsFailure } from '../../effects/says-the-same.js';
import type { Applied, Detection } from '../../engine/detector.js';
import type { PassedAction } from '../../engine/tries.js';
import { relocate } from '../../locate/relocate.js';
import { asSentence } from '../../reasons/reason.js';
import { isThere } from '../has-appeared.js';
import { MissingEffect } from './missing-effect.js';
import { type Move, waitsForProposal } from './move.js';
import { NextStep } from './next-step.js';

const LIMIT_MS = 30_000; // For all those tries, each of which waits for the effect.

/** A test's later steps may each ask, but an action gets only one search. */
const searched = new WeakSet<PassedAction>();

/** The latest action now needs one more step for its recorded effect: a confirmation, an item of a menu, a wizard's page. */
export const finishAction: Move = async (situation, trial) => {
  const action = trial.tries.latestAction;
  // Only a driver that can stop a wrong write may try a control whose effect is unknown.
  if (!action?.context.driver.requests || searched.has(action)) return undefined;
  const missing = await MissingEffect.of(situation);
  if (!missing) return undefined;
  const isWriteMissing = missing.reason.key === 'write-missing';
  const candidates = (await relocate(situation).catch(() => undefined))?.candidates ?? [];
  const [best] = candidates;
  // The dialog that has come may be the recorded one in other words, and its buttons are then the test's to click.
  const mayBeInIt = best?.answer === 'propose' && best.elements[0].context.dialog !== '';
  if (!isWriteMissing && (isThere(situation, candidates) || (mayBeInIt && waitsForProposal(situation, trial, 'then'))))
    return undefined;
  const observed = situation.test.timeline.observe().at(-1) as Observed;
  const question = browserQuestionIn(observed);
  // What asks whether to go on after a failure is no confirmation. The lines of a list that has opened are only data.
  const mayBeAsking = isWriteMissing || factsOf(observed, 'dialog', 'notice', 'heading').length > 0;
  if (mayBeAsking && [...(observed.came ?? []), question ?? ''].some(reportsFailure)) return undefined;

  const search = new NextStep(situation, trial, action, missing);
  const apply = await (question ? search.accepting(question) : search.clicking());
  if (!apply) return undefined;
  searched.add(action);
  const explore = (): Promise<Applied> =>
    situation.clock.aside(LIMIT_MS, () => trial.tries.explore(action.context, [missing.effect], apply));
  return {
    problem: asSentence(missing.reason),
    earlier: action,
    remedies: [{ name: 'add-step', plan: 'add the step that brings its effect back', tentative: true, apply: explore }],
  } satisfies Detection;
};

/** That of a `confirm()`, which has been dismissed. */
function browserQuestionIn(observed: Observed): string | undefined {
  const onPage = observed.outlines.flatMap(({ dialogs }) => textsOf(dialogs));
  return factsOf(observed, 'dialog').find(({ text }) => !onPage.includes(text))?.text;
}
