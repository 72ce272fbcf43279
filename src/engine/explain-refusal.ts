import type { Departure } from '../effects/find-departure.js';
import { asSentence, type Reason, type ReasonKey, say } from '../reasons/reason.js';
import type { Found } from './detector.js';
import { ADVICE, type Explained, explain } from './explanation.js';
import type { PageProblem } from './page-problem.js';

/** Signs that only help where no detector has an explanation. */
const SINCE_GREEN_RUN: ReasonKey[] = ['found-before', 'heading-lost', 'heading-new'];
/** Signs that are the explanation where no detector has one. */
const TELLING: ReasonKey[] = [
  'element-hidden',
  'element-disabled',
  'still-there',
  'covered',
  'redirected',
  'went-instead',
  'stayed-at',
];
/** Reasons against a remedy that the problem and the advice make plain. */
const SELF_EVIDENT: ReasonKey[] = ['nothing-alike', 'expected-value', 'needs-a-step'];

/** All that is known of a step that stays failed. */
export interface Failed {
  /** What the first detector has found, and what another says of a hover or a menu that may hide the element. */
  detected: Found | undefined;
  hiding: Found | undefined;
  /** The runner's own error. */
  message: string;
  problem: PageProblem | undefined;
  departure: Departure | undefined;
  /** What the app did in place of the effect that is missing. */
  instead: string | undefined;
  signs: Reason[];
  /** Further sentences of evidence. */
  notes: (string | false | undefined)[];
  showsFault: boolean;
}

/** A fault of the page, or an earlier action that has left its baseline, outranks what a detector said of the step. */
export function explainRefusal(failed: Failed): Explained {
  const { detected, hiding, message, problem, departure, instead, signs, notes } = failed;
  const first = problem?.reason ?? departure?.reason;
  // On the wrong page, nothing is known of what became of the element.
  const isOfStepKnown = detected && !(problem?.fatal && detected.class === 'locator-drift');
  const evidence = [
    departure && asSentence(departure.reason),
    instead,
    isOfStepKnown && changeOfStep(failed),
    ...(detected ? (detected.evidence ?? []) : [message.replace(/(?<=[^.])$/, '.')]),
    whyNotHealed(failed),
    hiding?.problem,
    ...signs.filter((sign) => isNews(sign, failed)).map(asSentence),
    ...notes,
  ];
  return explain(first ? asSentence(first) : changeOfStep(failed), evidence, adviceFor(failed));
}

/** What is wrong with the step itself, in one sentence. */
export function changeOfStep({ detected, hiding, signs }: Pick<Failed, 'detected' | 'hiding' | 'signs'>): string {
  if (!detected) return asSentence(tellingSign(signs) ?? { key: 'no-known-cause' });
  // Where the element may have gone says more than that it is gone.
  return (hiding && detected.class === 'locator-drift' && !detected.proposal ? hiding : detected).problem;
}

const tellingSign = (signs: Reason[]): Reason | undefined => signs.find(({ key }) => TELLING.includes(key));

/** Why a candidate is not the element is the matcher's reasoning, which the finding's trail has. */
function whyNotHealed({ detected, problem }: Failed): string | undefined {
  const { why, candidate } = detected?.withheld ?? {};
  const isNeeded = why && !candidate && !SELF_EVIDENT.includes(why.key) && why.key !== problem?.reason.key;
  return isNeeded ? `Not healed, because ${say(why)}.` : undefined;
}

function isNews(sign: Reason, { detected, departure }: Failed): boolean {
  const told = departure?.reason;
  if (sign.key === 'page-threw') return !(told?.key === 'new-error' && told.text === sign.text);
  if (sign.key === 'request-failed') return !(told?.key === 'new-failure' && told.line === sign.line);
  if (sign.key === 'element-hidden') return !(told && detected);
  if (sign.key === 'covered') return detected?.class !== 'overlay';
  return !detected || !SINCE_GREEN_RUN.includes(sign.key);
}

function adviceFor({ detected, hiding, problem, departure, signs, showsFault }: Failed): string {
  if (detected?.proposal && detected.advice) return detected.advice;
  if (showsFault) return ADVICE.fault;
  if (problem || departure) return ADVICE.change;
  return detected?.advice ?? hiding?.advice ?? (detected || tellingSign(signs) ? ADVICE.change : ADVICE.unknown);
}
