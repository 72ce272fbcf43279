import type { Diagnosis, RemedyNote } from '../events/finding.js';
import { toCode } from '../selector/to-code.js';
import type { Found } from './detector.js';
import { pictureOf } from './picture-of.js';
import { rootCause } from './root-cause.js';
import { savedCaseOf } from './saved-case.js';
import type { Situation } from './situation.js';

/** The diagnosis of a step that stays failed: the first problem that still stands, its cause, and why no remedy. */
export async function refusal(situation: Situation, standing: Found[], trail: RemedyNote[]): Promise<Diagnosis> {
  const { step, test, selector, failure, look } = situation;
  const found: Found = standing[0] ?? {
    class: 'unknown',
    problem: `No known cause fits. ${failure.message}`.trim(),
    remedies: [],
  };
  const { cause, problem } = await rootCause(situation, found);
  test.breaker.note(problem?.appIsDown || found.appIsDown ? 'down' : 'up');

  const advisor = await situation.advisor();
  const asked = test.typed.hideInSelector(`${selector ? `${toCode(step.selector)}: ` : ''}${step.action}`);
  const hidden = test.typed.hideIn(cause);
  const named = found.class === 'unknown' && !problem ? await advisor?.triage(asked, hidden) : undefined;
  const modelNote = await advisor?.explain(asked, hidden);

  const said = [found.problem, found.withheld && `Not healed, because ${found.withheld.why}.`]
    .filter(Boolean)
    .join(' ');
  const isSaid = (text: string): boolean => said.toLowerCase().includes(text.slice(0, -1).toLowerCase());
  const reason = [
    selector !== step.selector && `The locator was first healed to ${toCode(selector)}.`,
    said,
    !isSaid(cause.summary) && `Likely cause: ${problem?.says}.`,
    ...cause.evidence.filter(
      (line) =>
        line !== cause.summary &&
        !isSaid(line) &&
        !(found.class === 'overlay' && / covers /.test(line)) &&
        (found.class === 'unknown' || !/green run/.test(line)),
    ),
  ];
  return {
    class: named ?? found.class,
    outcome: 'refused',
    by: named ? 'model' : 'rules',
    confidence: found.confidence ?? 0,
    reason: reason.filter(Boolean).join(' '),
    replacement: found.replacement,
    proposal: found.proposal,
    suggestion: found.suggestion,
    comparison: found.comparison,
    trail,
    savedCase: found.class === 'locator-drift' && !problem ? await savedCaseOf(situation, selector) : undefined,
    cause: { ...cause, ...(modelNote && { modelNote }) },
    picture: await pictureOf(situation, found.shows ?? look.ref),
  };
}
