import { Scrubber } from '../../engine/privacy/scrubber.js';
import type { SharedValues } from '../../engine/privacy/shared-values.js';
import { TypedValues } from '../../engine/privacy/typed-values.js';
import { testKeyOf } from '../../engine/records.js';
import { Keystrokes } from '../../fixtures/keystrokes.js';
import { typedIn } from '../../fixtures/typed-in.js';
import { PLAYWRIGHT } from '../../selector/playwright/dialect.js';
import type { TracedCall } from './read-trace.js';

export interface TypingContext {
  titlePath: string[];
  project?: { secrets: object; isSetUp: boolean };
}

/** One test's typed values. `note` is given its calls in turn, and tells `shared` of the values too. */
export function noteTyped(
  { titlePath, project }: TypingContext,
  shared: SharedValues,
): { typed: TypedValues; note(call: TracedCall): void } {
  const scrubber = new Scrubber(project?.secrets, shared);
  const typed = new TypedValues(PLAYWRIGHT, scrubber, testKeyOf(titlePath), project?.isSetUp ? 'set-up' : 'test');
  const keystrokes = new Keystrokes();
  const note = (call: TracedCall): void => {
    const text = typedIn(call);
    if (text !== undefined) typed.add(text);
    for (const entered of keystrokes.enteredBy(call)) typed.add(entered, 'entered');
  };
  return { typed, note };
}
