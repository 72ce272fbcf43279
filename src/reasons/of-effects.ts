// How the effect of an action differs from the green run's. `step` is such as `the click on "Save"`.

import { LIMITS } from '../portable/limits.js';
import { quoted } from '../portable/text.js';

type Step = { step: string };
type Lost = Step & { recorded: string };
type Changed = Step & { recorded: string | undefined; now: string };

const changed =
  (verb: string) =>
  ({ step, recorded, now }: Changed) =>
    `${step} now ${verb} ${now}, ${recorded ? `where the green run had ${recorded}` : 'which it did not on the green run'}`;

export const OF_EFFECTS = {
  // Worse
  'no-effect': ({ step }: Step) => `${step} no longer changes the page as it did on the green run`,
  'write-missing': ({ step, recorded }: Lost) => `${step} no longer sends ${recorded}`,
  'no-destination': ({ step, recorded }: Lost) => `${step} no longer leads to ${recorded}`,
  'not-shown': ({ step, recorded }: Lost) => `${step} no longer brings up ${recorded}`,
  'dialog-stays': ({ step, recorded }: Lost) => `${step} no longer closes the dialog ${quoted(recorded)}`,
  'new-failure': ({ step, line, status }: Step & { line: string; status: number }) =>
    `after ${step}, the request ${line} failed${status ? ` with HTTP ${status}` : ''}`,
  'new-error': ({ step, text }: Step & { text: string }) =>
    `after ${step}, the page threw ${text ? quoted(text, LIMITS.quotedMessage) : 'an uncaught error'}`,
  'entry-lost': ({ step, entry }: Step & { entry: string }) =>
    `what was entered by ${entry} did not stay${step === entry ? '' : ` after ${step}`}`,

  // Different
  'already-switched': ({ step, now }: Step & { now: string }) =>
    `${step} found it already ${now}, and on the green run it was ${now === 'on' ? 'off' : 'on'}`,
  'other-write': changed('sends'),
  'write-stopped': ({ step, line }: Step & { line: string }) =>
    `after ${step}, the page tried to send ${line}, which the green run did not, so it was stopped`,
  'write-repeated': ({ step, now }: Step & { now: string }) => `${step} now sends ${now} more than once`,
  'field-missing': ({ step, line, recorded }: Lost & { line: string }) =>
    `${step} no longer sends the field ${quoted(recorded)} in ${line}`,
  'other-answer': ({ step, line, recorded, now }: Changed & { line: string }) =>
    `after ${step}, ${line} is answered with ${now}, where the green run had ${recorded}`,
  'other-read': changed('asks for'),
  'other-destination': changed('leads to'),
  'other-shown': changed('brings up'),
};
