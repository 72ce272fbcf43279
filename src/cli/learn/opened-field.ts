import type { Frame, Locator } from '@playwright/test';
import { isSamePlace, type Moment, type Trace, type TracedCall } from './read-trace.js';

/*
 * No trace says where an app has put the focus. One case is sure enough to record: an action shows exactly one new
 * field, as a dropdown's search box or a cell's editor, and the test's next action is to type into it. In a form or a
 * dialog, apps leave such a field unfocused as often as not.
 */

const ENTERING = ['fill', 'type', 'press'];
const POINTING = ['click', 'dblclick', 'tap', 'press', 'keyboardPress'];

/** For a call that types, the moment just before the action that may have opened its field. */
export function beforeOpening({ calls }: Trace, call: TracedCall, moment: Moment): Moment | undefined {
  if (!ENTERING.includes(call.method)) return undefined;
  const actionOf = ({ moments }: TracedCall): Moment | undefined => moments.findLast(({ phase }) => phase === 'action');
  const previous = calls.slice(0, calls.indexOf(call)).findLast(actionOf);
  const earlier = previous && POINTING.includes(previous.method) ? actionOf(previous) : undefined;
  return earlier && isSamePlace(earlier, moment) ? earlier : undefined;
}

const LONE_FIELD = ':is(input,textarea):not([type=checkbox],[type=radio],:is(form,dialog,[role=dialog]) *)';

/** Counts the fields on the page as it was before the opening. Gives `undefined` if the step's own was there already. */
export const fieldsWithout = async (frame: Frame, selector: string): Promise<number | undefined> =>
  (await countVisible(frame.locator(selector))) === 0 ? countVisible(frame.locator(LONE_FIELD)) : undefined;

/** Whether the step's field is the only one to have come since `fieldsWithout` counted. */
export async function hasComeAlone(frame: Frame, selector: string, earlier: number): Promise<boolean> {
  const fields = frame.locator(LONE_FIELD);
  return (
    (await countVisible(fields)) === earlier + 1 && (await countVisible(fields.and(frame.locator(selector)))) === 1
  );
}

/** A selector that cannot be run here finds nothing. */
const countVisible = (locator: Locator): Promise<number> =>
  locator
    .filter({ visible: true })
    .count()
    .catch(() => 0);
