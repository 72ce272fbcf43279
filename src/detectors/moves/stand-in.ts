import type { Situation } from '../../engine/detector.js';
import type { Outcome } from '../../engine/step.js';

/** Runs gestures in place of a step's own action, as that action, so that they are held to its recorded effect. */
export async function standIn(
  situation: Situation,
  firstSelector: string,
  gestures: () => Promise<Outcome>,
): Promise<Outcome> {
  await situation.driver.effects?.read(firstSelector, { isWhole: false });
  return situation.test.effects.around(situation, firstSelector, true, gestures);
}
