import type { Swap } from '../effects/comparison.js';
import { type Circumstances, looksMeant, namesIn } from '../effects/looks-meant.js';
import type { AppEdit } from '../events/finding.js';
import type { TestContext } from './step.js';

/** A change that `repair --expected` may write, and the edit of the app that has made it, if that is known. */
export interface MeantChange extends Swap {
  appEdit: AppEdit | undefined;
}

/** In a run of `repair`: the edit of the app's source, since the test's last green run, that has made this replacement. */
export async function editBehind({ trial, records }: TestContext, swap: Swap): Promise<AppEdit | undefined> {
  const since = trial && records.lastGreenCommit();
  return since ? (await trial.history()).editOf(since, namesIn(swap)) : undefined;
}

export async function meantChange(
  test: TestContext,
  swap: Swap,
  circumstances: Omit<Circumstances, 'isInHistory'> = {},
): Promise<MeantChange | undefined> {
  const hide = (text: string): string => test.baseline.hide(text, swap.of === 'text' ? 'text' : 'address');
  const hidden = { ...swap, before: hide(swap.before), now: hide(swap.now) };
  // What no edit would excuse is not looked up.
  if (![true, false].some((isInHistory) => looksMeant(hidden, { ...circumstances, isInHistory }))) return undefined;
  const appEdit = await editBehind(test, hidden);
  return looksMeant(hidden, { ...circumstances, isInHistory: appEdit !== undefined })
    ? { ...swap, appEdit }
    : undefined;
}
