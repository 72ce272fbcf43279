import type { Runs } from '../effects/comparison.js';
import { compareEffects } from '../effects/describe-effect.js';
import type { Departure } from '../effects/find-departure.js';
import { leftByFault } from '../effects/is-fault.js';
import { withoutIds } from '../effects/paths.js';
import type { Diagnosis, RemedyNote, RootCause } from '../events/finding.js';
import { asSentence, say, whatToCheck } from '../reasons/reason.js';
import { ADVICE, explain } from './explanation.js';
import type { StepContext, StepListener } from './step.js';

/** A heal or a remedy that a test has had. */
export interface Heal {
  context: StepContext;
  listener: StepListener;
  diagnosis: Diagnosis;
  /** The first action whose effect it answers for. */
  from: number;
}

/** Reports a heal as refused, or as a proposal, since its test has left the baseline. Gives the error of its step. */
export function takeBack({ context, listener, diagnosis }: Heal, departure: Departure): Error {
  const { step, driver, test, key } = context;
  const { reason: why, answer } = departure;
  const { remember: _, guess: __, suggestion: ___, renames: ____, changesExpectation: _____, ...kept } = diagnosis;
  const { replacement, comparison } = diagnosis;
  const locator = step.selector && driver.dialect.toCode(step.selector);
  const candidate = comparison?.found ?? replacement?.locator;
  const isProposal = answer === 'different' && candidate !== undefined && replacement !== undefined;
  const tried = replacement
    ? `${locator} had been healed to ${replacement.locator}, and that is taken back.`
    : `${diagnosis.reason} That is taken back.`;
  const runs = test.baseline.runs();
  const isFault = leftByFault(departure, runs);
  const review = isProposal && `${whatToCheck(why)} To accept it, use ${replacement.locator}.`;
  const failed = (note: RemedyNote): RemedyNote =>
    note.result === 'worked' ? { ...note, result: 'failed', why: say(why) } : note;
  listener.found({
    ...kept,
    outcome: 'refused',
    takesBack: true,
    appEdit: isProposal ? diagnosis.appEdit : undefined,
    isFault,
    ...explain(asSentence(why), [tried], review || (isFault ? ADVICE.fault : ADVICE.change)),
    effects: compareEffects(runs, departure.index),
    reasonKey: why.key,
    proposal: isProposal ? { candidate, doubt: 'effect', why: say(why), check: whatToCheck(why) } : undefined,
    trail: diagnosis.trail.map(failed),
    cause: { ...causeOf(departure, runs), lastGreenCommit: step.selector ? test.records.find(key)?.commit : undefined },
  });
  const own = `${step.action}: ${locator ? `failed waiting for ${locator}` : 'failed'}`;
  return listener.toError(`${own}\n\nplaywright-heal got past this step, but ${say(why)}.`);
}

/** Tests in which one action on one page has left the baseline in one way have one cause. */
export function causeOf({ reason, index }: Departure, { run }: Runs): RootCause {
  const page = run[index]?.action.opening?.address ?? '';
  return { key: `left ${withoutIds(page)} ${say(reason)}`, summary: asSentence(reason), evidence: [], staleTokens: [] };
}
