import type { Driver, FramePath } from '../../driver/driver.js';
import { describePage } from '../../driver/questions.js';
import { isFault, leftByFault } from '../../effects/is-fault.js';
import { type Detection, frameOf, type Situation } from '../../engine/detector.js';
import { pageProblem } from '../../engine/page-problem.js';
import type { TestTrial } from '../../engine/step.js';
import { hash } from '../../portable/text.js';

export const ACT_AGAIN_MS = 2500; // For an action that is repeated, whose element was there a moment ago.

export type Move = (situation: Situation, trial: TestTrial) => Promise<Detection | undefined>;

/** No move makes up for a fault: a failed request, an uncaught error, a refusal, or a sign-in that was not asked for. */
export async function showsFault(situation: Situation): Promise<boolean> {
  const { driver, record, test } = situation;
  const frame = frameOf(situation);
  const { reason } = (await pageProblem(driver, record, await describePage(driver, frame), true, frame)) ?? {};
  // With no record of its own, only the baseline knows which requests and errors are usual.
  const isUnknown =
    !record && test.baseline.effects.length > 0 && /^(request-failed|page-threw)$/.test(reason?.key ?? '');
  if ((isFault(reason?.key) && !isUnknown) || reason?.key === 'sign-in') return true;
  const departure = await test.baseline.firstDeparture();
  return (
    departure !== undefined && departure.reason.key !== 'write-missing' && leftByFault(departure, test.baseline.runs())
  );
}

/** The same for this move on this step in any run. */
export const idOfMove = ({ key, test }: Pick<Situation, 'key' | 'test'>, what: string): string =>
  hash(JSON.stringify([key.selector, test.typed.hideInPage(what)]));

/** Whether the user has turned a move down, or an earlier round has tried it in vain. */
export const isPassedOver = ({ rejected, skipped }: TestTrial, id: string): boolean =>
  rejected.includes(id) || skipped.includes(id);

/** A control that cannot be clicked says nothing about the others. */
export const hasClicked = (driver: Driver, frame: FramePath, ref: number): Promise<boolean> =>
  driver.act(frame, ref, { type: 'click' }).then(
    () => true,
    () => false,
  );

/** A move waits for the next round if a proposal may do without it. Gives whether this one is to wait. */
export function waitsForProposal(situation: Situation, trial: TestTrial, move: string): boolean {
  const id = idOfMove(situation, `before ${move}`);
  if (isPassedOver(trial, id)) return false;
  const candidates = [{ id, element: 'a proposal alone', isHeld: false }];
  trial.tell({
    locator: situation.driver.dialect.toCode(situation.selector),
    candidates,
    tried: id,
    hasFallback: true,
  });
  return true;
}
