import { withoutAction } from '../../effects/amend.js';
import { type Effect, factsOf } from '../../effects/effect.js';
import { findDeparture } from '../../effects/find-departure.js';
import { textsOf } from '../../effects/observe.js';
import { isSamePath, withoutIds } from '../../effects/paths.js';
import { saysTheSame } from '../../effects/says-the-same.js';
import { shareShown } from '../../effects/share-shown.js';
import { isOfWords } from '../../effects/to-baseline.js';
import { type Applied, frameOf, type Situation } from '../../engine/detector.js';
import { LEFT_OUT } from '../../engine/step.js';
import { compare, problemOf } from '../../locate/offer.js';
import { relocate } from '../../locate/relocate.js';
import { questionAround, titleOf } from '../../match/element-record.js';
import { actionsOf, isNegative, newlyCommits } from '../../match/text/meaning.js';
import { wordsOf } from '../../match/text/words.js';
import { isThere } from '../has-appeared.js';
import { idOfMove, isPassedOver, type Move, showsFault } from './move.js';

const LEAST_SHOWN = 0.75; // Of the lines that came and went. A release rewords some.

/** A click's element is gone, and the page already is as that click used to leave it. */
export const needlessStep: Move = async (situation, trial) => {
  const { step, look, record, test, driver, selector } = situation;
  const id = idOfMove(situation, 'needless');
  const effect = (step.act === 'click' || step.act === 'hover') && test.baseline.effectOf(situation);
  if (!effect || !record || look.count > 0 || !situation.canRetarget || isPassedOver(trial, id)) return undefined;
  if (effect.lacksRequests || factsOf(effect, 'write', 'popup', 'download').length > 0) return undefined;
  // An app with no server writes nothing either. If it now deletes without asking, that is no step to drop.
  const [target] = record.targets;
  if (
    newlyCommits('', `${titleOf(target)} ${target.context.dialog && (questionAround(target) ?? target.context.dialog)}`)
  )
    return undefined;
  const relocation = await relocate(situation).catch(() => undefined);
  if (!relocation || isThere(situation, relocation.candidates)) return undefined;
  if (!(await isShown(situation, effect)) || hidesLoss(situation, titleOf(target)) || (await showsFault(situation)))
    return undefined;

  const apply = async (): Promise<Applied> => {
    const candidates = [{ id, element: 'no longer needed', isHeld: false }];
    const hasFallback = relocation.candidates[0]?.answer === 'propose';
    trial.tell({ locator: driver.dialect.toCode(selector), candidates, tried: id, hasFallback });
    test.baseline.amend((baseline) => withoutAction(baseline, baseline.indexOf(effect)));
    return {
      ...{ worked: true, guess: id, outcome: LEFT_OUT, comparison: compare(record, undefined) },
      did: 'The element is gone, and the page already shows what this step brought on the green run.',
      suggestion: { kind: 'steps', place: 'instead', steps: [] },
    };
  };
  return {
    problem: problemOf(situation),
    remedies: [{ name: 'remove-step', plan: 'leave the step out', isTry: true, apply }],
  };
};

async function isShown(situation: Situation, effect: Effect): Promise<boolean> {
  const { driver, test } = situation;
  await driver.effects?.read(frameOf(situation), { isWhole: true });
  const page = test.timeline.takeLast(driver);
  if (!page?.lines) return false;
  const recorded = (kind: 'address' | 'dialog' | 'heading'): string[] => factsOf(effect, kind).map(({ text }) => text);
  const isAmong =
    (texts: string[]) =>
    (text: string): boolean =>
      texts.some((other) => saysTheSame(text, other));
  const address = recorded('address').at(-1);
  if (address && !isSamePath(address, withoutIds(page.address), { mayBeDeeper: false })) return false;
  if (!recorded('dialog').every(isAmong(textsOf(page.dialogs)))) return false;
  if (!effect.came) return address !== undefined && recorded('heading').some(isAmong(page.headings));
  const hasBrought = effect.came.some(isOfWords) || factsOf(effect, 'closed').length > 0;
  return hasBrought && (shareShown(effect, page.lines, test.baseline.hide) ?? 0) >= LEAST_SHOWN;
}

/**
 * The action before may have lost its effect: a wizard skips a page, or a button no longer opens what this step closed.
 * That is no loss only if this step just passed over it, and that action still writes or leads somewhere.
 */
function hidesLoss({ test }: Situation, caption: string): boolean {
  const runs = test.baseline.runs();
  const index = runs.run.length - 1;
  const previous = runs.run[index];
  if (!previous || !findDeparture(runs, index, index)) return false;
  const passesOver = actionsOf(wordsOf(caption)).includes('leave') || isNegative(caption);
  return !passesOver || factsOf(previous, 'write', 'address').length === 0;
}
