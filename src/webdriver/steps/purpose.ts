import type { Handling } from '../../engine/handlings.js';
import { weightier } from '../../engine/handlings.js';
import type { Purpose } from '../../match/question.js';

/**
 * What a search is for: by what the test has begun to do with its result, and by what it did on the green run. With
 * neither, it is taken for a check that the element is there, in which its words are expected values.
 */
export function expectedHandling(announced: Handling | undefined, recorded: Handling | undefined): Handling {
  if (!recorded) return announced ?? 'presence';
  // `isDisplayed()` may be a check for absence, and the record says whether it was.
  return announced && announced !== 'absence' ? weightier(announced, recorded) : recorded;
}

/** `wasVisible`: on the green run the element showed at the moment of the search. A test may wait for that afterwards. */
export function purposeOf(handling: Handling, wasVisible: boolean): Purpose {
  const plain = { visible: false, asserts: false, readsText: false, isHandedOver: true };
  if (handling === 'click' || handling === 'keys') return { ...plain, need: handling, visible: wasVisible };
  if (handling === 'frame') return { ...plain, need: handling };
  return { ...plain, need: 'any', asserts: true, readsText: handling === 'text' };
}
